"""How figures, options and addresses are written on pages."""

from collections.abc import Iterable, Mapping
from urllib.parse import quote, urlencode

from jinja2 import Environment, pass_environment
from markupsafe import Markup, escape

from app.messages import _, all_of, joined
from app.rules.games import GAMES


def duration(seconds: float) -> str:
    hours, rest = divmod(int(seconds), 3600)
    minutes, rest = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")


@pass_environment
def bdi(templates: Environment, name: str) -> Markup:
    """A user's name, set apart so that one written from right to left cannot turn a sentence."""
    return Markup("<bdi>{}</bdi>").format(templates.filters["text"](name))


@pass_environment
def names(templates: Environment, people: Iterable[str]) -> Markup:
    """Users' names, as the reader's language lists them."""
    each = [bdi(templates, name) for name in people]
    return escape(templates.filters["text"](all_of(["{}"] * len(each)))).format(*each)


def variant(game_id: str, options: Mapping[str, str]) -> str:
    """The name of the preset that these options are, or else how they differ from the defaults."""
    kind = GAMES[game_id]
    defaults = {option.name: next(iter(option.values)) for option in kind.known_options}
    chosen = defaults | dict(options)
    for preset in kind.presets:
        if defaults | dict(preset.options) == chosen:
            return preset.name
    unusual = (
        _("{label}: {value}", label=option.label, value=option.values[chosen[option.name]])
        for option in kind.known_options
        if chosen[option.name] != defaults[option.name]
    )
    return joined(" · ", unusual)


def profile_address(name: str) -> str:
    # A browser reads "." and ".." as steps in the path. A space after a name changes nothing.
    return f"/players/{quote(name if name.strip('.') else f'{name} ', safe='')}"


def address(path: str, query: Mapping[str, object] | None = None, **changes: object) -> str:
    """A path with a query. Whatever is empty or false is left out."""
    merged = {**(query or {}), **changes}
    kept = {name: "true" if value is True else value for name, value in merged.items() if value}
    return f"{path}?{urlencode(kept, doseq=True, safe=':')}" if kept else path
