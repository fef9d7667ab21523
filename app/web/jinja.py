"""The template environments: one for each language, with its texts compiled into the templates."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, MutableMapping
from functools import cache, lru_cache, partial
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_eval_context
from jinja2.ext import Extension
from jinja2.filters import do_xmlattr, sync_do_join
from jinja2.lexer import Token, TokenStream
from jinja2.nodes import EvalContext
from markupsafe import Markup

from app import messages
from app.languages.language import SOURCE, Language, language
from app.messages import CONTEXT_END, Message
from app.resources import resource_folder
from app.web.markup import link, one_line, say_in_html, tag, with_cards
from app.web.translating import translated


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each import in a template goes through them all, which is slow in a `ChainMap`."""
        return {**self.globals, **d} if d else self.globals


def environment(spoken: Language | None = None) -> Environment:
    """Modules add their globals and filters to the English one, as they are imported."""
    return _english() if spoken is None or spoken.code == SOURCE else _overlay(spoken)


@cache
def _english() -> Environment:
    templates = _Environment(
        loader=FileSystemLoader(resource_folder("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[_ConstantMessages],
    )
    templates.globals.update(
        cached=_cached,
        link=link,
        tag=tag,
        all_of=messages.all_of,
        one_of=messages.one_of,
        sentences=messages.sentences,
    )
    return _speaking(templates, language(SOURCE))


@lru_cache(maxsize=8192)
def _cached(macro: Callable[..., str], *args: Hashable, **named: Hashable) -> str:
    """For a macro that is imported without context. Each language has one of its own."""
    return macro(*args, **named)


@cache
def _overlay(spoken: Language) -> Environment:
    return _speaking(_english().overlay(), spoken)


def _speaking(templates: Environment, spoken: Language) -> Environment:
    def said(value: Any) -> Any:
        return spoken.text(value) if isinstance(value, Message) else value

    def gettext(text: str, /, **args: object) -> str:
        return say_in_html(spoken, one_line(text), args)

    def pgettext(context: str, text: str, /, **args: object) -> str:
        return say_in_html(spoken, context + CONTEXT_END + one_line(text), args)

    def ngettext(singular: str, plural: str, count: int, /, **args: object) -> str:
        return say_in_html(spoken, one_line(singular), args | {"count": count}, one_line(plural))

    def dumps(value: object, **options: Any) -> str:
        return json.dumps(translated(value, spoken), **options)

    @pass_eval_context
    def join(context: EvalContext, items: Iterable[Any], d: str = "", attribute: Any = None) -> str:
        if attribute is not None:
            items = (templates.getitem(item, attribute) for item in items)
        return sync_do_join(context, map(said, items), d)

    @pass_eval_context
    def xmlattr(context: EvalContext, attributes: dict[str, Any], autospace: bool = True) -> str:
        return do_xmlattr(context, translated(attributes, spoken), autospace)

    templates.finalize = said
    calls = {"_": gettext, "pgettext": pgettext, "ngettext": ngettext}
    templates.globals = {**templates.globals, **calls, "language": spoken}
    templates.filters = {
        **templates.filters,
        "text": lambda value: value if isinstance(value, Markup) else spoken.text(value),
        "cards": partial(with_cards, spoken),
        "join": join,
        "xmlattr": xmlattr,
    }
    templates.policies = templates.policies | {
        "json.dumps_function": dumps,
        "json.dumps_kwargs": {"sort_keys": True, "separators": (",", ":"), "ensure_ascii": False},
    }
    return templates


class _ConstantMessages(Extension):
    """Translates a message that has no arguments once, when its template is compiled."""

    _CALLS = (("_", "(", None, ")"), ("pgettext", "(", None, ",", None, ")"))

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        tokens, at = list(stream), 0
        while at < len(tokens):
            text, length = self._constant_at(tokens, at)
            yield tokens[at] if text is None else Token(tokens[at].lineno, "string", text)
            at += length

    def _constant_at(self, tokens: list[Token], at: int) -> tuple[str | None, int]:
        for shape in self._CALLS if tokens[at].type == "name" else ():
            call = tokens[at : at + len(shape)]
            if tuple(None if token.type == "string" else token.value for token in call) == shape:
                say: Callable[..., str] = self.environment.globals[call[0].value]  # type: ignore[assignment]
                text = say(*(token.value for token in call if token.type == "string"))
                if not isinstance(text, Markup):
                    return text, len(shape)
        return None, 1
