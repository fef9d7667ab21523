"""A chance of winning, as a sentence in round numbers."""

from app.messages import Message, _, ngettext

# Below this, odds are given in a hundred.
_RARE = 0.05


def odds_of_deal(chance: float) -> Message:
    wins, tries = _in_round_numbers(chance)
    if not wins:
        return _("A good player hardly ever wins this deal.")
    if wins == tries:
        return _("A good player wins this deal nearly always.")
    # Translators: {tries} is 10 or 100.
    return ngettext(
        "A good player wins this deal about once in {tries} tries.",
        "A good player wins this deal about {count} times in {tries}.",
        wins,
        tries=tries,
    )


def odds_from_here(chance: float) -> Message:
    wins, tries = _in_round_numbers(chance)
    if not wins:
        return _("A good player hardly ever wins from here.")
    if wins == tries:
        return _("A good player wins from here nearly always.")
    # Translators: {tries} is 10 or 100.
    return ngettext(
        "A good player wins from here about once in {tries} tries.",
        "A good player wins from here about {count} times in {tries}.",
        wins,
        tries=tries,
    )


def _in_round_numbers(chance: float) -> tuple[int, int]:
    tries = 100 if chance < _RARE else 10
    return int(chance * tries + 0.5), tries
