"""Finds every message in the Python, the templates and the scripts."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.extract import extract_javascript
from jinja2 import Environment, nodes

from app.languages.checks import TAG, arguments_of
from app.messages import forms_of
from app.web.markup import PLAIN_TAGS, one_line

ROOT = Path(__file__).parents[1]
# How many texts each function takes first.
_FUNCTIONS = {"_": 1, "pgettext": 2, "ngettext": 2}
_NOTE = re.compile(r"\{# *Translators:(.*?)#\}|(?:#|//) Translators:(.*?)\n(?! *(?:#|//) )", re.S)
# A note belongs to the first message within so many lines.
_REACH = 3


class Call(NamedTuple):
    line: int
    function: str
    # None for one that is not a literal.
    texts: list[str | None]
    # None if they cannot be told.
    arguments: set[str] | None = None


class Extracted(NamedTuple):
    template: Catalog
    faults: list[str]


@cache
def extract() -> Extracted:
    template, faults = Catalog(), []
    for folder, pattern, calls_in in _SOURCES:
        for path in sorted((ROOT / folder).rglob(pattern)):
            source, file = path.read_text("utf-8"), path.relative_to(ROOT).as_posix()
            if not re.search(r"\b(_|[np]gettext)\(", source):
                continue
            notes = _notes_in(source)
            for call in sorted(calls_in(path, source), key=lambda call: call.line):
                lines = [line for line in notes if 0 <= call.line - line <= _REACH]
                found = _add(template, file, call, [notes.pop(line) for line in lines])
                faults += (f"{file}:{call.line}: {fault}" for fault in found)
    return Extracted(template, faults)


def _add(template: Catalog, file: str, call: Call, notes: list[str]) -> Iterator[str]:
    texts = [text for text in call.texts if text]
    if len(texts) != _FUNCTIONS[call.function]:
        yield "the text of a message must be a literal"
        return
    context = texts.pop(0) if call.function == "pgettext" else None
    id = (texts[0], texts[1]) if call.function == "ngettext" else texts[0]
    if (known := template.get(id, context)) and known.id != id:
        yield f"{id!r} is also written as {known.id!r}"
    entry = template.add(id, locations=[(file, None)], auto_comments=notes, context=context)
    # Babel takes braces and per cent signs for Python's formats, whose rules are not ours.
    entry.flags.clear()
    if call.arguments is not None:
        needed = {name for t in texts for form in forms_of(t) for name in arguments_of(t, form)}
        if file.startswith("templates/"):
            needed |= {name for text in texts for _, name in TAG.findall(text)} - PLAIN_TAGS
        needed -= call.arguments | ({"count"} if call.function == "ngettext" else set())
        yield from (f"{name} is not given" for name in sorted(needed))


def _notes_in(source: str) -> dict[int, str]:
    """By their last lines."""
    return {
        source.count("\n", 0, found.end() - 1) + 1: " ".join(
            re.sub(r"\n *(#|//)", " ", found[1] or found[2]).split()
        )
        for found in _NOTE.finditer(source)
    }


def _python(path: Path, source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in _FUNCTIONS:
            given = node.args[: _FUNCTIONS[name]]
            texts = [str(arg.value) if isinstance(arg, ast.Constant) else None for arg in given]
            names = {keyword.arg or "**" for keyword in node.keywords}
            yield Call(node.lineno, name, texts, None if "**" in names else names)


def _jinja(path: Path, source: str) -> Iterator[Call]:
    for node in Environment().parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name) and (name := node.node.name) in _FUNCTIONS:
            given = node.args[: _FUNCTIONS[name]]
            texts = [one_line(arg.value) if isinstance(arg, nodes.Const) else None for arg in given]
            names = None if node.dyn_kwargs else {keyword.key for keyword in node.kwargs}
            yield Call(node.lineno, name, texts, names)


def _javascript(path: Path, source: str) -> Iterator[Call]:
    options = {"jsx": False, "parse_template_string": True}
    with path.open("rb") as file:
        for line, name, given, _ in extract_javascript(file, _FUNCTIONS, (), options):
            texts = [given] if isinstance(given, str) else list(given)
            yield Call(line, name, texts[: _FUNCTIONS[name]])


_SOURCES = (
    ("static/js", "*.js", _javascript),
    ("templates", "*.*", _jinja),
    ("app", "*.py", _python),
)
