"""A game's options, and reading a player's choice of them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from app.messages import Message, _, pgettext
from app.rules.errors import UnknownOption, quoted


class Option(NamedTuple):
    name: str
    label: Message
    # Each value with its label. The first is the default.
    values: Mapping[str, Message]
    # Named on boards and in records even at its default. Only for options that were released so:
    # any other is left out at its default, so that adding one to a game renames nothing.
    always_named: bool = False
    # Few players change it, so forms fold it away.
    advanced: bool = False

    @property
    def default(self) -> str:
        return next(iter(self.values))


# Labels that several games share.
DRAW = pgettext("option: cards turned at a time", "Draw")
PASSES = pgettext("option: trips through the stock", "Passes")
SCORING = pgettext("option", "Scoring")
ACE_WRAPS = pgettext("option", "Ace wraps to King")
CARDS_DRAWN = {"1": _("One card"), "3": _("Three cards")}
PASS_COUNTS = {
    "1": pgettext("passes", "One"),
    "2": pgettext("passes", "Two"),
    "3": pgettext("passes", "Three"),
    "unlimited": pgettext("passes", "Unlimited"),
}
YES, NO = _("Yes"), _("No")


def choice(labels: Mapping[str, Message], *values: str) -> dict[str, Message]:
    """Some of these values, the default first."""
    return {value: labels[value] for value in values}


class Preset(NamedTuple):
    """A well-known choice of options, by name."""

    name: Message
    options: Mapping[str, str]


def complete(game: str, known: Sequence[Option], chosen: Mapping[str, str]) -> dict[str, str]:
    """Every option of the game, in its order: the chosen value, or the default."""
    by_name = {option.name: option for option in known}
    result = {option.name: option.default for option in known}
    for typed_name, typed_value in chosen.items():
        name, value = typed_name.strip().lower(), typed_value.strip().lower()
        if name not in by_name:
            raise UnknownOption(_no_such_option(game, quoted(typed_name), ", ".join(by_name)))
        if value not in by_name[name].values:
            raise UnknownOption(
                _(
                    "{text} is not a value of {game}'s option {option}. Choose from {choices}.",
                    text=quoted(typed_value),
                    game=game,
                    option=name,
                    choices=", ".join(by_name[name].values),
                )
            )
        result[name] = value
    return result


def _no_such_option(game: str, text: str, choices: str) -> Message:
    if not choices:
        return _("{game} has no option {text}. It has none.", game=game, text=text)
    return _(
        "{game} has no option {text}. Its options are {choices}.",
        game=game,
        text=text,
        choices=choices,
    )


def parse_options(pairs: Iterable[str], separator: str = "=") -> dict[str, str]:
    """
    >>> parse_options(["draw=3", "Scoring=vegas"])
    {'draw': '3', 'scoring': 'vegas'}
    """
    options: dict[str, str] = {}
    for pair in pairs:
        name, found, value = pair.partition(separator)
        if not found:
            raise UnknownOption(
                _(
                    "{text} is not an option. Write it like {example}.",
                    text=quoted(pair),
                    example=f"draw{separator}3",
                )
            )
        if options.setdefault(name.lower(), value) != value:
            raise UnknownOption(
                _("The option {text} is given two different values.", text=quoted(name))
            )
    return options


def format_options(options: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in options.items())
