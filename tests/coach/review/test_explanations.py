"""Every sentence of an explanation is read back, and checked against the cards."""

import random
import re
from itertools import accumulate

from app.coach.review.explanations import explain_move, way_to_win
from app.rules.games import GAMES
from app.rules.moves import Pair, Transfer, Turn
from app.rules.piles import Role
from app.rules.record import read_record
from tests.support.wins import win_file

CARD = r"\w+ of (?:clubs|diamonds|hearts|spades)"
LATER = rf"({CARD})(, which was then (?:face down|in the stock))?"
LINE = "(?:A winning line|The better line)"
CLAIMS = {}


class Scene:
    def __init__(self, game, position, move, better):
        self.game, self.position, self.move, self.better = game, position, move, better
        self.card = None if isinstance(move, Turn) else move[0]
        self.after = game.play(position, move)
        self.along = list(accumulate(better, game.play, initial=position))
        self.steps = list(zip(self.along, better, strict=False))
        self.target = self.target_of(position, move)
        self.run = [*better, Turn.DRAW]
        self.run = self.run[: next(i for i, m in enumerate(self.run) if isinstance(m, Turn))]

    def target_of(self, position, move):
        return self.game.check(position, move).shifts[0].target if type(move) is Transfer else None

    def host_of(self, position, move):
        return (target := self.target_of(position, move)) and position.top(target)

    def laid_on(self, host):
        return [m.card for position, m in self.steps if host and self.host_of(position, m) == host]

    def is_one_of(self, cards, name, aside):
        """Whether a card has this name, and lay as the words after it say."""
        for card in cards:
            ((pile, at),) = [(n, p) for n, p in self.position.piles.items() if card in p.cards]
            lay = "in the stock" if pile == "s" else "face down"
            expected = f", which was then {lay}" if at.is_down(at.cards.index(card)) else None
            if (card.name, aside) == (name, expected):
                return True
        return False

    def plays(self, words, step=0):
        position, first = self.steps[step]
        if isinstance(first, Turn):
            return words in ("a draw", "a deal") if first is Turn.DRAW else words == "a redeal"
        if isinstance(first, Pair):
            return words == f"the {first.high.name} and the {first.low.name}"
        target, host = self.target_of(position, first), self.host_of(position, first)
        places = {
            Role.FOUNDATION: ["to a foundation"],
            Role.RESERVE: ["to the reserve"],
            Role.CELL: ["to a free cell"],
            Role.WASTE: ["to the waste"],
            Role.DISCARD: ["to the discards"],
            Role.TABLEAU: [
                f"onto the {host.name}" if host else "to an empty column",
                f"to row {target[1:]}",
            ],
        }[self.game.roles[target]]
        return words in [f"the {first.card.name} {place}" for place in places]


def claim(pattern):
    return lambda check: CLAIMS.setdefault(pattern, check)


@claim(rf"{LINE} starts with (.+), and only later plays (.+)")
def plays_later(scene, words, later):
    step = next(i for i, m in enumerate(scene.better) if scene.card in m)
    return step and scene.plays(words) and scene.plays(later, step)


@claim(rf"{LINE} starts with (.+), and does without that move of the ({CARD})")
def does_without(scene, words, name):
    return scene.plays(words) and scene.card.name == name and scene.move not in scene.better


@claim(rf"{LINE} starts with (.+)")
def starts(scene, words):
    return scene.plays(words)


@claim(r"A winning line turns the stock until it can play (.+)")
def turns_until(scene, words):
    step = next(i for i, m in enumerate(scene.better) if not isinstance(m, Turn))
    return step and scene.plays(words, step)


@claim(r"The (?:draw|deal|redeal) passed up a move: (.+)")
def passed_up(scene, words):
    return isinstance(scene.move, Turn) and scene.run and scene.plays(words)


@claim(r"That (?:would have won the game|starts a win in (\d+) moves)")
def wins_outright(scene, count):
    return scene.game.is_won(scene.along[int(count or 1)])


@claim(rf"{LINE} goes on with (.+)")
def goes_on(scene, names):
    return re.findall(CARD, names) == [move.card.name for move in scene.run[1:]]


@claim(rf"{LINE} makes (\d+) moves from there without the stock")
def makes_moves(scene, count):
    return len(scene.run) == int(count)


@claim(rf"The ({CARD}) was spent on the ({CARD})\. {LINE} pairs it with the {LATER}")
def spent(scene, name, taken, partner, aside):
    pairs = [m for m in scene.better if type(m) is Pair and name in (m.high.name, m.low.name)]
    played = {card.name for card in scene.move}
    return (
        played == {name, taken} and taken != partner and scene.is_one_of(pairs[0], partner, aside)
    )


@claim(rf"The ({CARD}) was played too soon\. {LINE} keeps it to follow the {LATER}")
def too_soon(scene, name, under, aside):
    card = scene.move.card
    hosts = [scene.host_of(p, m) for p, m in scene.steps[1:] if getattr(m, "card", None) == card]
    return card.name == name and scene.is_one_of(hosts, under, aside)


@claim(rf"The ({CARD}) could be played instead, and starts a run of (\d+) cards")
def run_instead(scene, name, count):
    return (scene.run[0].card.name, len(scene.run)) == (name, int(count))


@claim(rf"The ({CARD}) left the table too soon\. {LINE} first builds on it with the {LATER}")
def left_too_soon(scene, name, guest, aside):
    has_left = scene.game.roles[scene.target] in (Role.FOUNDATION, Role.DISCARD)
    guests = scene.laid_on(scene.move.card)[:1]
    return has_left and scene.move.card.name == name and scene.is_one_of(guests, guest, aside)


@claim(rf"The ({CARD}) took the place on the ({CARD})\. {LINE} keeps that for the {LATER}")
def took_place(scene, name, host_name, guest, aside):
    host = scene.position.top(scene.target)
    is_so = (scene.move.card.name, host.name) == (name, host_name)
    return is_so and guest != name and scene.is_one_of(scene.laid_on(host), guest, aside)


@claim(rf"The ({CARD}) covered the ({CARD})\. {LINE} moves that card first")
def covered(scene, name, host_name):
    card, host = scene.move.card, scene.position.top(scene.target)
    moved = [m.card for m in scene.better if getattr(m, "card", None) in (card, host)]
    return (card.name, host.name) == (name, host_name) and moved[0] == host


@claim(
    rf"The ({CARD}) took the last (free cell|empty column)(?:\. {LINE} keeps that for the {LATER})?"
)
def took_last(scene, name, noun, guest, aside):
    role = Role.CELL if noun == "free cell" else Role.TABLEAU
    piles = scene.game.table.names(role)
    spaces = [[n for n in piles if not at.size(n)] for at in (scene.position, scene.after)]
    guests = [m.card for p, m in scene.steps if scene.target_of(p, m) == scene.target]
    is_so = scene.move.card.name == name and spaces == [[scene.target], []]
    return is_so and (not guest or scene.is_one_of(guests, guest, aside))


@claim(rf"The ({CARD}) went to row (\d)\. Row (\d) (held the .+|held only .+|was the better place)")
def wrong_row(scene, name, played, better, words):
    card, row = scene.move.card, scene.position.piles[f"t{better}"].cards
    if "only" in words:
        is_so = {other.suit for other in row} == {card.suit}
    else:
        is_so = re.findall(CARD, words) == [o.name for o in row if o.rank == card.rank]
    moves = scene.move, scene.better[0]
    return is_so and card.name == name and moves == ((card, f"t{played}"), (card, f"t{better}"))


def checked(scene, text):
    """The claims that the text makes. All of it must be some claim, and each must hold."""
    while text:
        for pattern, check in CLAIMS.items():
            if found := re.match(pattern.replace(".+", "[^.]+") + r"\.( |$)", text):
                assert check(scene, *found.groups()[:-1]), (scene.game, scene.move, text)
                yield check
                text = text[found.end() :]
                break
        else:
            raise AssertionError(f"Nothing checks this: {text}")


def scenes(name):
    record = read_record(win_file(name).read_text())
    game, chance = record.history.game, random.Random(name)
    win = [move for entry in record.log for move in (entry.action, *entry.automatic) if move]
    positions = list(accumulate(win, game.play, initial=game.start(record.seed)))
    for place in {*chance.sample(range(len(win)), 20), len(win) - 2, len(win) - 1}:
        others = [move for move in game.legal_moves(positions[place]) if move != win[place]]
        for move in chance.sample(others, min(3, len(others))):
            length = chance.choice([3, 30, len(win)])
            yield Scene(game, positions[place], move, win[place : place + length])


def test_what_an_explanation_says_is_true_in_every_game():
    made = set()
    for scene in (scene for name in GAMES for scene in scenes(name)):
        text = explain_move(scene.game, scene.position, scene.move, scene.better)
        assert 1 <= text.count(".") <= 2
        made.update(checked(scene, text))
        made.update(checked(scene, way_to_win(scene.game, scene.position, scene.better)))
        assert "A winning line" not in text or scene.game.is_won(scene.along[-1])
    assert made == set(CLAIMS.values())
