"""How figures, options and addresses are written on pages."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from app.rules.games import GAMES


def duration(seconds: float) -> str:
    hours, rest = divmod(int(seconds), 3600)
    minutes, rest = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def percent(share: float) -> str:
    """Never rounded to all or to nothing."""
    whole = round(100 * share)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number:,}" + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def variant(game_id: str, options: Mapping[str, str]) -> str:
    """The name of the preset that these options are, or else how they differ from the defaults."""
    kind = GAMES[game_id]
    defaults = {option.name: next(iter(option.values)) for option in kind.known_options}
    chosen = defaults | dict(options)
    for preset in kind.presets:
        if defaults | dict(preset.options) == chosen:
            return preset.name
    return " · ".join(
        f"{option.label}: {option.values[chosen[option.name]]}"
        for option in kind.known_options
        if chosen[option.name] != defaults[option.name]
    )


def profile_address(name: str) -> str:
    # A browser reads "." and ".." as steps in the path. A space after a name changes nothing.
    return f"/players/{quote(name if name.strip('.') else f'{name} ', safe='')}"


def address(path: str, query: Mapping[str, object] | None = None, **changes: object) -> str:
    """A path with a query. Whatever is empty or false is left out."""
    merged = {**(query or {}), **changes}
    kept = {name: "true" if value is True else value for name, value in merged.items() if value}
    return f"{path}?{urlencode(kept, doseq=True, safe=':')}" if kept else path
