"""A game's options, and reading a player's choice of them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from app.rules.errors import UnknownOption, quoted


class Option(NamedTuple):
    name: str
    label: str
    # Each value with its label. The first is the default.
    values: Mapping[str, str]
    # Named on boards and in records even at its default. Only for options that were released so:
    # any other is left out at its default, so that adding one to a game renames nothing.
    always_named: bool = False
    # Few players change it, so forms fold it away.
    advanced: bool = False

    @property
    def default(self) -> str:
        return next(iter(self.values))


class Preset(NamedTuple):
    """A well-known choice of options, by name."""

    name: str
    options: Mapping[str, str]


def complete(game: str, known: Sequence[Option], chosen: Mapping[str, str]) -> dict[str, str]:
    """Every option of the game, in its order: the chosen value, or the default."""
    by_name = {option.name: option for option in known}
    result = {option.name: option.default for option in known}
    for typed_name, typed_value in chosen.items():
        name, value = typed_name.strip().lower(), typed_value.strip().lower()
        if name not in by_name:
            choices = f"Its options are {', '.join(by_name)}." if known else "It has none."
            raise UnknownOption(f"{game} has no option {quoted(typed_name)}. {choices}")
        if value not in by_name[name].values:
            raise UnknownOption(
                f"{quoted(typed_value)} is not a value of {game}'s option {name}. "
                f"Choose from {', '.join(by_name[name].values)}."
            )
        result[name] = value
    return result


def parse_options(pairs: Iterable[str], separator: str = "=") -> dict[str, str]:
    """
    >>> parse_options(["draw=3", "Scoring=vegas"])
    {'draw': '3', 'scoring': 'vegas'}
    """
    options: dict[str, str] = {}
    for pair in pairs:
        name, found, value = pair.partition(separator)
        if not found:
            raise UnknownOption(f"{quoted(pair)} is not an option. Write it like draw{separator}3.")
        if options.setdefault(name.lower(), value) != value:
            raise UnknownOption(f"The option {quoted(name)} is given two different values.")
    return options


def format_options(options: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in options.items())
