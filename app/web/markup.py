"""Messages in templates. A catalogue gives text and the places of tags, and never HTML."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from app.languages.checks import TAG
from app.messages import Placeholder, Translator, parse, pgettext
from app.rules.cards import RANKS, SUIT_SYMBOLS, spoken_name

# These need no argument.
PLAIN_TAGS = frozenset({"b", "i", "em", "strong", "small", "code", "kbd"})
_TAG_OR_TEXT = re.compile(rf"{TAG.pattern}|[<>&'\"]")
_CARD = re.compile("(10|[2-9AJQK])([♣♦♥♠])")
_CARD_SYMBOL = Markup(
    '<span class="card-symbol"><span aria-hidden="true" data-suit="{}" data-plain="{}\ufe0e" '
    'data-local="{}\ufe0e"></span><span class="visually-hidden">{}</span></span>'
)
LETTERS = {
    "A": pgettext("card letter", "A"),
    "J": pgettext("card letter", "J"),
    "Q": pgettext("card letter", "Q"),
    "K": pgettext("card letter", "K"),
}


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


def with_cards(translator: Translator, text: str) -> Markup:
    """Each card in a text as static/js/common/card-symbols.js draws it."""

    def drawn(found: re.Match[str]) -> str:
        index, pip = found[1], found[2]
        suit = next(suit for suit, symbol in SUIT_SYMBOLS.items() if symbol == pip)
        name = spoken_name(RANKS.index(index.replace("10", "T")) + 1, suit)
        letter = translator.text(LETTERS.get(index, index))
        return _CARD_SYMBOL.format(suit, index + pip, letter + pip, translator.text(name))

    said = text if isinstance(text, Markup) else escape(translator.text(text))
    return Markup(_CARD.sub(drawn, str(said)))
