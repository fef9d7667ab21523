"""A game's options, as a form lays them out."""

from functools import cache

from app.rules.games import GAMES


@cache
def option_form(game_id: str) -> dict[str, object]:
    """The `OptionForm` of static/js/lobby/choices.js."""
    kind = GAMES[game_id]
    # Presets that vary one option would only repeat its buttons. Others stand in for them all.
    offers_presets = len({name for preset in kind.presets for name in preset.options}) > 1
    return {
        "name": kind.name,
        "presets": [preset._asdict() for preset in kind.presets],
        "offersPresets": offers_presets,
        "options": [
            {
                "name": option.name,
                "label": option.label,
                # Pairs, as a browser would sort an object's numeric keys.
                "choices": list(option.values.items()),
                "isFolded": offers_presets or option.advanced,
            }
            for option in kind.known_options
        ],
    }
