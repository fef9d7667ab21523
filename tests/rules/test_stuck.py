import random

import pytest

from app.rules.games import every_variant
from app.rules.relaxation import is_hopeless
from app.rules.stuck import is_stuck
from tests.rules.endgames import can_reach
from tests.rules.tables import legal, play, table, variant, view

# A red 7 that can hop between two black 8s, with nothing to gain.
HOPPING = {"t1": "#2D 8C 7H", "t2": "#3D 8S"}
FULL_CELLS = {"c1": "KC", "c2": "KD", "c3": "KH", "c4": "KS"}
BLOCKED = {"t3": "2C", "t4": "2S", "t5": "4C", "t6": "4S", "t7": "TC", "t8": "TS"}
ARMS = {"t1": "8C 7H", "t2": "8S", "t3": "3C", "t4": "JC"}
KEPT = ("2C", "2S", "4C", "4S", "QH")
# Only the waste's middle card plays, and a draw of three never brings it up.
BURIED = {"t1": "#2D 8C", "w": "4C 7H 4S", "redeals": 1}


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("golf", {"t1": "7H", "w": "9C"}),
        ("tripeaks", {"t1": "7H", "w": "9C"}),
        ("pyramid", {"t1": "7H", "w": "9C", "redeals": 2}),
        ("cruel", {"t1": "3H 9C"}),
        ("klondike", {"t1": "#2D 8C"}),
    ],
)
def test_no_legal_move_is_stuck(name, layout):
    game = table(name, **layout)
    assert (legal(game), view(game)["stuck"]) == (set(), True)


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("klondike", {**HOPPING, "t3": "KC", "w": "4C 4S"}),
        ("klondike passes=3", {**HOPPING, "w": "4C 4S"}),
        ("klondike draw=3", BURIED),
        ("klondike", {"home": (0, 0, 3, 0), "t1": "#9D 4C", "w": "2S"}),
        ("freecell", {"t1": "3C 8C 7H", "t2": "8S", **BLOCKED, **FULL_CELLS}),
        ("stonewall", {**HOPPING, "t3": "2C", "t4": "2S", "t5": "4C", "t6": "4S", "r1": "KC"}),
        ("dozen", {"f1": "TS", "t1": "8C 7H", "t2": "8S", **BLOCKED, "base": 5}),
        ("florentine passes=2", {**ARMS, "r1": "5D", "w": "5H 5S"}),
        ("canfield", {**ARMS, "r1": "#2D 5D", "w": "5H 5S"}),
        ("pyramid", {"t1": "7H", "w": "9C 2C 4D"}),
        ("aces-up", {"t1": "AH", "t2": "AS"}),
        ("scorpion", {"t1": "KH 2C", "t2": "KS 4C", "t3": "KD 6C", "t4": "KC 8C", "t5": "#9H TC"}),
        ("cruel", {"t1": "3H 9C", "t2": "5D"}),
        # A detour would bring up the Ace, but nothing can ever take the 4 off the hidden card.
        ("klondike draw=3", {"home": (0, 0, 3, 0), "t1": "#9D 4C", "w": "9S AS 2S 9C"}),
        (
            "spiderette",
            {**HOPPING, **{f"t{n}": f"#{n + 2}D {card}" for n, card in enumerate(KEPT, 3)}},
        ),
        ("yukon", {"t1": "#2D 8C 7H 2C", "t2": "#3D 8S"}),
        # The 2 can go from row to row, and the 3 after it.
        ("gaps", {"t1": "2H", "t2": "3H", "t27": "KC", "t40": "KD"}),
    ],
)
def test_only_circles_left_is_stuck(name, layout):
    game = table(name, **layout)
    assert legal(game)
    assert view(game)["stuck"]


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("klondike", {"t1": "#2D 8C", "s": "#4C"}),
        ("klondike draw=1", BURIED),
        # Hopping frees the 8 for its foundation.
        ("klondike", {**HOPPING, "home": (7, 0, 0, 0)}),
        # The 3 of hearts comes down to carry the 2 of spades.
        ("klondike", {"home": (0, 0, 3, 0), "t1": "#9D 4C", "t2": "#9H 2S"}),
        # ... or to carry a waste card, which lets the next draw of three bring up a red 5.
        (
            "klondike draw=3",
            {"home": (0, 0, 3, 0), "t1": "#9D 4C", "t2": "6S", "w": "9S 9C 2S 5D KD"},
        ),
        # A dealt card is unseen, and the empty column that holds the deal up can be filled.
        ("spiderette", {"s": "#2C", **{f"t{n}": "4C 9D" for n in range(1, 7)}}),
        ("pyramid", {"t1": "7H", "w": "9C 6C 2D"}),
        ("cruel", {"t1": "AH 9C 5S JD 3S"}),
        ("scorpion", {"t1": "KH", "s": "#2C #4C #6C"}),
        ("aces-up", {"t1": "5H 2C", "t2": "AH"}),
        ("poker", {"s": "2C"}),
        ("calculation", {"s": "#KC KD"}),
        ("gaps", {"t1": "5C", "t14": "KH", "t27": "KC", "t40": "KD", "t5": "6C"}),
        # In the next row, the 2 has room for its 3.
        ("gaps", {"t1": "2H", "t2": "KS", "t3": "3H", "t27": "KC", "t40": "KD"}),
    ],
)
def test_a_way_on_is_not_stuck(name, layout):
    assert not view(table(name, **layout))["stuck"]


def test_a_dead_end_stays_stuck_while_a_card_is_down_from_a_foundation():
    game = table("klondike", home=(0, 0, 3, 0), t1="#9D 4C", w="2S")
    play(game, "3H-t1")
    assert view(game)["stuck"]


def test_a_finished_game_is_not_stuck():
    assert not view(table("freecell", home=(13, 13, 13, 13)))["stuck"]
    assert not view(table("poker"))["stuck"]


def play_to_the_end(game, chance):
    """Aimless play that avoids going back, until the game is over or stuck."""
    position = game.start(str(chance.randrange(1, 2**31)))
    visited = set()
    for _ in range(600):
        if game.is_over(position) or is_stuck(game, position):
            return position
        visited.add(game.key(position))
        plays = [p for p in game.plays(position) if not p.shifts or p.shifts[0].source[0] != "f"]
        chance.shuffle(plays)
        plays.sort(key=lambda play: str(play.move) in ("draw", "redeal"))
        following = [game.carry_out(position, play) for play in plays or game.plays(position)]
        fresh = (after for after in following if game.key(after) not in visited)
        position = next(fresh, None) or chance.choice(following)
    return position


@pytest.mark.parametrize(
    "game",
    [g for g in every_variant() if g.id != "poker" and g.options.get("scoring") != "vegas"],
    ids=repr,
)
def test_real_games_end_stuck_and_brute_force_agrees(game):
    chance = random.Random(repr(game))
    ends = (play_to_the_end(game, chance) for _ in range(30))
    end = next(position for position in ends if not game.is_over(position))

    def is_news(position):
        return game.is_won(position) or position.unseen_count() < end.unseen_count()

    assert is_stuck(game, end) is (can_reach(game, end, is_news, limit=20_000) is False)


def play_plainly(game, seed):
    """As most people do: any move that uncovers a card or plays one, until a pass finds none."""
    position, idle_passes = game.start(seed), 0
    while idle_passes < 2 and not game.is_won(position):
        plain = [
            play for play in game.card_plays(position, game.sources) if is_plain(position, play)
        ]
        if not (plays := plain or game.stock_plays(position)):
            break
        idle_passes = 0 if plain else idle_passes + (str(plays[0].move) == "redeal")
        position = game.carry_out(position, plays[0])
    return position


def is_plain(position, play):
    source, target, count, _ = play.shifts[0]
    cards, down = position.piles[source]
    empties = count == len(cards) and position.size(target) > 0
    uncovers = down and count == len(cards) - down.bit_length()
    return source[0] != "f" and (target[0] == "f" or source[0] != "t" or empties or uncovers)


def shows_news(game, start, limit):
    def is_news(position):
        return game.is_won(position) or position.unseen_count() < start.unseen_count()

    return can_reach(game, start, is_news, limit)


def test_klondike_20_ends_stuck_though_a_detour_could_still_send_a_card_up():
    game = variant("klondike")
    end = play_plainly(game, "20")
    assert can_reach(game, end, lambda later: game.home_count(later) > game.home_count(end))
    assert shows_news(game, end, limit=5000) is False
    assert is_stuck(game, end)


@pytest.mark.parametrize("name", ["klondike", "klondike draw=3", "klondike draw=3 passes=3"])
def test_klondikes_dead_ends_are_found_and_no_others(name):
    game = variant(name)
    ends = [play_plainly(game, str(seed)) for seed in range(1, 41)]
    judged = [(is_stuck(game, end), shows_news(game, end, limit=300)) for end in ends]
    assert judged.count((True, False)) >= 10
    assert (False, False) not in judged
    assert (True, True) not in judged


@pytest.mark.parametrize(
    "name",
    [
        "klondike",
        "klondike draw=3",
        "klondike passes=1",
        "canfield",
        "stonewall",
        "easthaven",
        "spiderette deal=any",
        "spider deal=any",
        "yukon",
        "westcliff",
    ],
)
def test_no_position_on_the_way_to_a_new_card_is_called_hopeless(name):
    game, chance, checked = variant(name), random.Random(name), 0
    for seed in range(12):
        position, since_news = game.start(str(seed + 1)), []
        for _ in range(250):
            if not (plays := game.plays(position)):
                break
            since_news.append(position)
            # Nothing is hopeless while the stock has unseen cards, so get through it.
            hurry = (
                "s" in position.unseen() and chance.random() < 0.2 and game.stock_plays(position)
            )
            position = game.carry_out(position, chance.choice(hurry or plays))
            if position.unseen_count() < since_news[0].unseen_count():
                checked += "s" not in since_news[-1].unseen()
                assert not any(is_hopeless(game, earlier) for earlier in since_news)
                since_news = []
    assert checked
