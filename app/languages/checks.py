"""What can be wrong with a translation. One that is wrong is never shown: its English is."""

import re
from collections.abc import Iterator, Mapping

from babel.messages import Message as Entry

from app.messages import PLACEHOLDER, Placeholder, forms_of, parse

TAG = re.compile(r"<(/?)([a-z]\w*)>")


def texts_of(value: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """An entry's id or translation is one text, or one for each plural form."""
    return [value] if isinstance(value, str) else list(value or [""])


def arguments_of(pattern: str, form: str = "") -> set[str]:
    return {piece.name for piece in parse(pattern, form) if isinstance(piece, Placeholder)}


def faults_of(entry: Entry, counts: Mapping[int, list[int]]) -> Iterator[str]:
    """`counts` has, for each plural form of the language, some numbers that take it."""
    sources, translations = texts_of(entry.id), texts_of(entry.string)
    if not all(translations):
        yield "is not translated"
        return
    if entry.fuzzy:
        yield "is marked fuzzy"
    if entry.pluralizable and len(translations) != len(counts):
        yield f"needs {len(counts)} plural forms"
    given = [arguments_of(source) for source in sources]
    allowed = set().union(*given) | ({"count"} if entry.pluralizable else set())
    tags = [sorted(TAG.findall(forms_of(source)[""])) for source in sources]
    for index, translation in enumerate(translations):
        # A form that only one number takes may spell it out. In Russian, 21 takes the form of 1.
        is_for_one = entry.pluralizable and len(counts.get(index, ())) == 1
        needed = given[0] - {"count"} if is_for_one else given[-1]
        for form, text in forms_of(translation).items():
            used = arguments_of(translation, form)
            yield from (f"lacks {{{name}}}" for name in sorted(needed - used))
            yield from (f"has no argument {{{name}}}" for name in sorted(used - allowed))
            if _braces(text) > _braces(sources[-1]):
                yield "has a stray brace"
            if sorted(TAG.findall(text)) not in tags or not _is_nested(text):
                yield "differs in its tags"


def _braces(text: str) -> int:
    return len(re.findall("[{}]", PLACEHOLDER.sub("", text)))


def _is_nested(text: str) -> bool:
    opened: list[str] = []
    for closes, name in TAG.findall(text):
        if not closes:
            opened.append(name)
        elif not opened or opened.pop() != name:
            return False
    return not opened
