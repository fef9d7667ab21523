"""Text for a reader whose language is not known yet.

A `Message` is a `str` with the English text. It keeps its id and its arguments, so that a
`Translator` can say it in another language where it leaves the program.

>>> won = ngettext("{name} won {count} game.", "{name} won {count} games.", 1200, name="Ann")
>>> won
'Ann won 1,200 games.'
>>> from_json(to_json(won)).args
{'name': 'Ann', 'count': 1200}

A word can list its forms, and a sentence picks one. A capital in a placeholder gives a capital.

>>> _("{Rank:a} goes here.", rank=pgettext("rank", "Ace|a=an Ace"))
'An Ace goes here.'
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

# Between a context and its English text in an id, as in gettext.
CONTEXT_END = "\x04"
PLACEHOLDER = re.compile(r"\{([A-Za-z]\w*)(?::(\w+))?\}")
_FORM = re.compile(r"\|(\w+)=")


class Message(str):
    __slots__ = ("args", "id", "plural")
    id: str
    plural: str | None
    args: Mapping[str, Any]

    @classmethod
    def of(cls, text: str, id: str, args: Mapping[str, Any], plural: str | None = None) -> Self:
        message = cls(text)
        message.id, message.args, message.plural = id, args, plural
        return message

    def __str__(self) -> Self:
        """So that `str(error)` is still the message with which the error was raised."""
        return self

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[Any, ...]]:
        return type(self).of, (str.__str__(self), self.id, self.args, self.plural)


class Value(Message):
    """What a locale writes, not a catalogue: a list, a date, a card. Its id is its kind."""

    __slots__ = ()


def _(text: str, /, **args: object) -> Message:
    return _message(text, args)


def pgettext(context: str, text: str, /, **args: object) -> Message:
    """For English that has two meanings. The context says which."""
    return _message(context + CONTEXT_END + text, args)


def ngettext(singular: str, plural: str, count: int, /, **args: object) -> Message:
    return _message(singular, args | {"count": count}, plural)


def _message(id: str, args: dict[str, Any], plural: str | None = None) -> Message:
    for name, value in args.items():
        if hasattr(value, "__message__"):
            args[name] = value.__message__()
    return Message.of(ENGLISH.say(id, args, plural), id, args, plural)


def symbol(short: str, spoken: str) -> Message:
    """Words in plain English, and a symbol that needs no declining for a reader of any language."""
    return Value.of(spoken, "symbol", {"short": short})


def all_of(items: Iterable[str | int]) -> Message:
    """
    >>> all_of(["Ann", "Bo", "Cy"]), one_of([1, 2]), all_of(["Ann"])
    ('Ann, Bo and Cy', '1 or 2', 'Ann')
    """
    return _series("and", list(items))


def one_of(items: Iterable[str | int]) -> Message:
    return _series("or", list(items))


def joined(separator: str, items: Iterable[str | None]) -> Message:
    """Labels side by side, with a sign between them. Empty ones are left out."""
    return _series("joined", [item for item in items if item], separator=separator)


def sentences(*items: str | None) -> Message:
    """One after the other. Empty ones are left out."""
    return _series("sentences", [item for item in items if item])


def _series(kind: str, items: list[Any], **more: str) -> Message:
    typed = [item.__message__() if hasattr(item, "__message__") else item for item in items]
    args = {"items": typed, **more}
    return Value.of(ENGLISH.series(kind, args), kind, args)


def to_json(value: Any) -> Any:
    """A message as plain data, to store or send. Plain text stays as it is."""
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if not isinstance(value, Message):
        return value
    data: dict[str, Any] = {"id": value.id}
    if isinstance(value, Value):
        data["text"] = str.__str__(value)
    if value.plural:
        data["plural"] = value.plural
    if value.args:
        data["args"] = {name: to_json(arg) for name, arg in value.args.items()}
    return data


def from_json(data: Any) -> Any:
    if isinstance(data, list):
        return [from_json(item) for item in data]
    if not isinstance(data, dict):
        return data
    args = {name: from_json(arg) for name, arg in data.get("args", {}).items()}
    if "text" in data:
        return Value.of(data["text"], data["id"], args)
    return _message(data["id"], args, data.get("plural"))


class Placeholder(NamedTuple):
    name: str
    form: str
    capital: bool


def forms_of(pattern: str) -> dict[str, str]:
    """The first has no name."""
    parts = ["", *_FORM.split(pattern)]
    return dict(zip(parts[::2], parts[1::2], strict=True))


@lru_cache(maxsize=1 << 15)
def parse(pattern: str, form: str = "") -> tuple[str | Placeholder, ...]:
    """The pieces of one form of a pattern; of its first, if it has no such form."""
    forms = forms_of(pattern)
    text = forms.get(form, forms[""])
    pieces: list[str | Placeholder] = []
    end = 0
    for found in PLACEHOLDER.finditer(text):
        name = found[1]
        place = Placeholder(name[0].lower() + name[1:], found[2] or "", name[0].isupper())
        pieces += (text[end : found.start()], place)
        end = found.end()
    return tuple(piece for piece in (*pieces, text[end:]) if piece)


class Translator:
    """Says messages in one language. What its catalogue lacks stays English.

    `lists` has, for "and" and "or", a locale's patterns for two items and for the start, middle
    and end of more.
    """

    def __init__(
        self,
        catalogue: Mapping[str, str | Sequence[str]],
        plural_index: Callable[[int], int],
        thousands: str,
        lists: Mapping[str, Mapping[str, str]],
    ) -> None:
        self.catalogue, self.plural_index = catalogue, plural_index
        self.thousands, self.lists = thousands, lists

    def pattern(self, id: str, args: Mapping[str, Any], plural: str | None = None) -> str:
        found = self.catalogue.get(id)
        if found is None:
            return plural if plural and args["count"] != 1 else id.rpartition(CONTEXT_END)[2]
        if isinstance(found, str):
            return found
        return found[self.plural_index(abs(args["count"])) if plural else 0]

    def say(
        self, id: str, args: Mapping[str, Any], plural: str | None = None, form: str = ""
    ) -> str:
        pieces = parse(self.pattern(id, args, plural), form)
        if len(pieces) == 1 and isinstance(pieces[0], str):
            return pieces[0]
        return "".join([p if isinstance(p, str) else self.fill(p, args) for p in pieces])

    def fill(self, place: Placeholder, args: Mapping[str, Any]) -> str:
        text = self.text(args[place.name], place.form)
        return text[:1].upper() + text[1:] if place.capital else text

    def text(self, value: object, form: str = "") -> str:
        """A message, a whole number, or anything else as it is."""
        if isinstance(value, Value):
            return self.value(value, form)
        if isinstance(value, Message):
            return self.say(value.id, value.args, value.plural, form)
        return self.number(value) if isinstance(value, int) else str(value)

    def number(self, number: int) -> str:
        return f"{number:,}".replace(",", self.thousands)

    def value(self, value: Value, form: str) -> str:
        if "items" in value.args:
            return self.series(value.id, value.args, form)
        return str(value.args["short"]) if value.id == "symbol" else str.__str__(value)

    def series(self, kind: str, args: Mapping[str, Any], form: str = "") -> str:
        items = [self.text(item, form) for item in args["items"]]
        if kind == "joined":
            return str(args["separator"].join(items))
        if kind == "sentences":
            return self.text(_TWO_SENTENCES).strip("12").join(items)
        patterns = self.lists[kind]
        if len(items) < 3:
            return patterns["2"].format(*items) if items[1:] else "".join(items)
        text = patterns["start"].format(*items[:2])
        for item in items[2:-1]:
            text = patterns["middle"].format(text, item)
        return patterns["end"].format(text, items[-1])

    def data(self, value: Any) -> Any:
        """Lists and dictionaries, with every message in them said."""
        if isinstance(value, Message):
            return self.text(value)
        if isinstance(value, dict):
            return {key: self.data(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.data(item) for item in value]
        return value


class _PlainEnglish(Translator):
    """The text that a message has of itself, with cards in words."""

    def text(self, value: object, form: str = "") -> str:
        return value if isinstance(value, str) and not form else super().text(value, form)

    def value(self, value: Value, form: str) -> str:
        return super().value(value, form) if "items" in value.args else value


ENGLISH = _PlainEnglish(
    {},
    lambda count: count != 1,
    ",",
    {
        word: dict.fromkeys(("start", "middle"), "{0}, {1}")
        | dict.fromkeys(("2", "end"), f"{{0}} {word} {{1}}")
        for word in ("and", "or")
    },
)
# Translators: Keep the order. Leave out the space if your language has none between sentences.
_TWO_SENTENCES = pgettext("two sentences", "{first} {second}", first=1, second=2)
