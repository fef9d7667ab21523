"""Messages in templates. A catalogue gives text and the places of tags, and never HTML."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from app.messages import Placeholder, Translator, parse

TAG = re.compile(r"<(/?)([a-z]\w*)>")
# These need no argument.
PLAIN_TAGS = frozenset({"b", "i", "em", "strong", "small", "code", "kbd"})


class Tag(NamedTuple):
    start: str
    end: str


def tag(name: str, /, **attributes: object) -> Tag:
    """The element that a tag in a message stands for. `data_id` is written `data-id`."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape("" if value is True else value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Tag(f"<{name}{written}>", f"</{name}>")


def link(href: str, /, **attributes: object) -> Tag:
    return tag("a", href=href, **attributes)


@lru_cache(maxsize=1 << 13)
def one_line(text: str) -> str:
    """A long message is wrapped in its template, and is one line in the catalogue."""
    return re.sub(r"\s*\n\s*", " ", text).strip(" ")


def say_in_html(
    translator: Translator, id: str, args: Mapping[str, Any], plural: str | None = None
) -> str:
    """Plain text, unless the message has tags or an argument is HTML."""
    if "<" not in id and not any(isinstance(value, Markup) for value in args.values()):
        return translator.say(id, args, plural)

    def element(found: re.Match[str]) -> str:
        if isinstance(given := args.get(found[2]), Tag):
            return given.end if found[1] else given.start
        return found[0] if found[2] in PLAIN_TAGS else escape(found[0])

    def html(piece: str | Placeholder) -> str:
        if isinstance(piece, str):
            return _TAG_OR_TEXT.sub(lambda m: element(m) if m[2] else escape(m[0]), piece)
        value = args[piece.name]
        return value if isinstance(value, Markup) else escape(translator.fill(piece, args))

    return Markup("".join(map(html, parse(translator.pattern(id, args, plural)))))


_TAG_OR_TEXT = re.compile(rf"{TAG.pattern}|[<>&'\"]")
