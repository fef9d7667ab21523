"""Every sentence of hints and themes is true, over games of casual play.

A hint's words must hold for any line, so the lines here are the casual player's own.
"""

import random

from app.rules.autoplay import Autoplay
from app.rules.games import every_variant
from app.teaching.hints import hint_from
from app.teaching.themes import THEMES, find_theme
from tests.rules.tables import variant
from tests.support.casual import casual_game
from tests.support.claims import CLAIMS
from tests.support.hint_claims import check_hint
from tests.support.shuffling import with_unseen_shuffled
from tests.support.theme_claims import check_theme

POPULAR = ("klondike", "klondike draw=3", "spider suits=2", "freecell", "pyramid", "tripeaks")
# These have sentences of their own.
UNUSUAL = ("gaps", "calculation", "fan", "la-belle-lucie")
SEEDS, LOOKS = 9, 10


def cases(games):
    """Positions of each game, with the line that was played on from there and some other move."""
    for game, seed in games:
        chance = random.Random(f"{game} {seed}")
        positions, moves = casual_game(game, seed, Autoplay.OFF)
        for place in chance.sample(range(len(moves)), min(LOOKS, len(moves))):
            line = moves[place : place + chance.choice((1, 2, 5, 15))]
            other = chance.choice(game.legal_moves(positions[place]))
            yield game, positions[place], line, other, chance


def test_what_hints_and_themes_say_is_true_and_rests_on_no_unseen_card():
    games = [(variant(name), seed) for name in POPULAR for seed in range(2, 2 + SEEDS)]
    games += [(variant(name), seed) for name in UNUSUAL for seed in range(2, 5)]
    games += [(game, 1) for game in every_variant() if len(game.changed_options) <= 1]
    met, themes = set(), set()
    for game, position, line, other, chance in cases(games):
        sees_all = chance.random() < 0.25
        shuffled = position if sees_all else with_unseen_shuffled(game, position, chance)
        hint = hint_from(game, position, line, sees_all=sees_all)
        met.update(check_hint(game, position, hint, sees_all))
        assert hint_from(game, shuffled, line, sees_all=sees_all) == hint
        # The other move as the better one too, or no casual move would ever be the mistake.
        for worse, better in ((other, line), (line[0], [other])):
            found = find_theme(game, position, worse, better, sees_all)
            assert find_theme(game, shuffled, worse, better, sees_all) == found
            if found:
                met.update(check_theme(game, position, worse, better, found, sees_all))
                themes.add(found.theme.id)
    # The rest are rare, and set by hand in the other tests.
    assert len(met) > 0.75 * len(CLAIMS)
    assert len(themes) > 0.75 * len(THEMES)
