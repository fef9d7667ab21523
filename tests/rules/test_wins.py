import re
from pathlib import Path

import pytest

from app.rules.games import GAMES
from app.rules.history import History, Status
from app.rules.record import read_record
from app.rules.relaxation import is_hopeless
from app.rules.stuck import is_stuck
from tests.rules.tables import legal, refusal, shown

WINS = Path(__file__).parent / "wins"
# From a second implementation of the rules: the deal's last top cards, the score after every
# 20th move, and how many legal moves there were to choose from along the way.
GOLDEN = {
    "aces-up-4": ("KS QC 3D JS", [13, 27, 41], 180),
    "canfield-1": ("KH 3H 2S KS", [5, 7, 11, 15, 17, 21, 29, 44], 624),
    "cruel-1": ("TS 7S TH 7D QS TC 6H", [10, 25, 38, 51], 214),
    "dozen-1": ("QS 6C 3D TC 9C 2H 6H", [26, 45], 501),
    "florentine-6": ("2H JS 5S 5C", [5, 5, 10, 23, 32, 43], 511),
    "freecell-1": ("9C 2H 6H 6C 3D 8C TC", [5, 11, 17, 24, 37], 2866),
    "freecell-617": ("KS KC 4H JC 6C JH QH", [2, 9, 20, 34, 49], 1950),
    "golf-52": ("2S 3D TH AH 7H 8S AD", [14, 30], 100),
    "klondike-28": ("7H 5H 8D AD 2H JC 3C", [105, 175, 265, 295, 270, 455], 1036),
    "poker-15": ("9S", [22], 102),
    "pyramid-3": ("KS 7C AD 4H AS JD 8D", [25], 80),
    "scorpion-37": ("TD 6D 2H JS 8C 5C TH", [22, 41], 300),
    "stonewall-7": ("7H AS 4H 8C JD 8D", [7, 11, 26, 46], 1503),
    "tripeaks-2": ("4S 5D QH 7S 9D KS 7C", [65, 118], 88),
    "bakers-game-2": ("5S TH JH 5H 8D KH 7D", [9, 27, 40], 1670),
    "beleaguered-castle-2": ("5H 8D KH 7D 5S TH JH", [12, 20, 38], 1164),
    "black-hole-2": ("5H 8D KH 7D 5S TH JH", [20, 40], 118),
    "easthaven-8": ("6H 6D 7D KS 8H 9C 9H", [4, 7, 22, 42], 1916),
    "eight-off-2": ("AD 7H 3D 5H 8D KH 7D", [15, 30, 46], 2514),
    "forty-thieves-8": (
        "8D2 7D1 8H2 4D1 QD1 5H1 QD2",
        [3, 5, 9, 19, 29, 41, 44, 54, 67, 80, 100],
        3712,
    ),
    "russian-3": ("KC JC 5H 8C 4S 5S 5C", [3, 21, 34], 385),
    "seahaven-2": ("3D 5H 8D KH 7D AS 5S", [16, 34, 51], 1093),
    "simple-simon-3": ("8C AH 3S TD JD TS JH", [480, 460, 640], 1899),
    "spider-5": ("QS8 JS7 4S3 9S8 8S4 4S6 9S6", [480, 560, 740, 720, 1100], 2177),
    "spiderette-5": ("AH 3D 2C KC 6S 7S 7H", [480, 460, 440, 520], 1285),
    "yukon-1": ("JD 8C TC 6S 9C 2H 6H", [2, 13, 29, 48], 810),
    "double-klondike-3": (
        "5D1 2H2 AD2 4D1 4S2 JH1 7C2",
        [4, 5, 10, 15, 21, 33, 38, 46, 58, 72, 84, 96],
        5274,
    ),
    "westcliff-3": ("AD 4H AS JD 8D AC 6D", [4, 10, 14, 24, 42], 6492),
    "gypsy-4": ("8D1 9D2 5S1 3H1 2S2 7D1 2C2", [8, 11, 20, 25, 30, 43, 55, 68, 88], 3284),
    "king-albert-3": ("QH 4H 3D 3C 3S 3H AH", [9, 20, 35], 2023),
    "forty-and-eight-4": (
        "5S2 AS2 4H2 2D2 4C2 TH2 TD1",
        [4, 6, 10, 18, 26, 36, 41, 54, 62, 72, 79, 93],
        2279,
    ),
    "josephine-8": (
        "8D2 7D1 8H2 4D1 QD1 5H1 QD2",
        [2, 6, 12, 18, 28, 36, 47, 56, 69, 84, 101],
        3724,
    ),
    "bakers-dozen-3": ("2H JC 5H 8C 4S 5S 5C", [9, 18, 35], 1003),
    "streets-and-alleys-8": ("KH 8C JD AC TH JS AD", [8, 17, 31, 51], 1235),
    "penguin-3": ("2H JC 5H 8C 4S 5S 5C", [11, 21, 38], 1918),
    "fan-2": ("2S 9H AD 5H 7D TH JH", [19, 35], 1173),
    "la-belle-lucie-4": ("3H JH QD 8S JD 4S AD", [16, 33, 52], 349),
    "mrs-mop-6": ("2C1 QH2 KS2 5C2 QH1 3H2 AS2", [480, 460, 440, 520, 600, 780, 760], 6584),
    "wasp-2": ("7H 3D 5H 8D KH 7D AS", [19, 39], 947),
    "calculation-2": ("QD", [13, 22, 39], 379),
    "gaps-2": ("8D KH 7D  5S TH JH", [10, 21, 26, 40], 340),
}


def record_of(name):
    return read_record((WINS / f"{name}.txt").read_text())


def test_every_game_has_a_golden_playthrough():
    assert {path.stem for path in WINS.iterdir()} == set(GOLDEN)
    assert {record_of(name).history.game.id for name in GOLDEN} == set(GAMES)


@pytest.mark.parametrize("name", GOLDEN)
def test_a_winning_record_has_the_score_in_its_comment(name):
    comment = re.match(r"# Won, score (\d+)", (WINS / f"{name}.txt").read_text())
    history = record_of(name).history
    assert (history.status, history.score) == (Status.WON, int(comment[1]))
    assert history.game.progress(history.position) == 1
    assert legal(history) == set()
    assert {refusal(history, move) for move in ("draw", "undo", "resign")} == {"The game is over."}


@pytest.mark.parametrize("name", GOLDEN)
def test_golden_playthrough(name):
    seed, log, won = record_of(name)
    history = History.deal(won.game, seed)
    columns = [pile for pile in won.game.pile_names if pile[0] == "t"][-7:]
    tops = " ".join(shown(history, pile).rpartition(" ")[2] for pile in columns).strip()
    tops = tops or shown(history, "s")[-2:]
    scores, choices = [], 0
    for entry in log[1:]:
        assert history.status is Status.PLAYING
        assert not is_stuck(history.game, history.position)
        assert not is_hopeless(history.game, history.position)
        choices += len(legal(history))
        history.repeat(entry)
        if history.moves % 20 == 0:
            scores.append(history.score)
    assert (tops, scores, choices) == GOLDEN[name]
