"""What a hint says is true of the real cards."""

import math
import re
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

import pytest

from app.rules.autoplay import Autoplay
from app.rules.games import game_for
from app.rules.moves import Turn
from app.rules.piles import STOCK, WASTE, Role
from app.solver.hints.reasons import cards_of
from app.solver.hints.sampling.estimates import sampled_wins
from app.solver.outcome import Verdict
from app.solver.search import solve
from tests.solver.hints.played import VARIANTS, follow, followed

CARD = r"(\w+ of (?:club|diamond|heart|spade)s)"
# One card, or a pair.
CARDS = rf"(the {CARD.replace('(', '(?:', 1)}(?: and the \w+ of \w+)?)"
CLAIMS = {}


class Said(NamedTuple):
    game: object
    position: object
    moves: tuple

    @property
    def after(self):
        return self.game.play(self.position, self.moves[0])

    @property
    def source(self):
        return self.game.check(self.position, self.moves[0]).shifts[0].source

    def steps(self):
        """Each move of the plan, with the position that it is made in."""
        positions = accumulate(self.moves, self.game.play, initial=self.position)
        return zip(positions, self.moves, strict=False)

    def moves_of(self, words, position=None):
        names = re.findall(CARD, words)
        moves = self.game.legal_moves(position or self.position)
        return [move for move in moves if [card.name for card in cards_of(move)] == names]

    def is_only_place(self, position, move):
        others = (m for m in self.game.legal_moves(position) if cards_of(m) == (move.card,))
        roles = [self.game.roles.get(other.target, Role.FOUNDATION) for other in others]
        return roles.count(Role.TABLEAU) == 1 and Role.FOUNDATION not in roles


def claim(pattern):
    return lambda check: CLAIMS.setdefault(pattern, check)


@claim(rf"The {CARD} could go up, but the {CARD} needs it")
def needed_to_build_on(said, host, guest):
    return any(move.target == "f" for move in said.moves_of(host)) and any(
        position.top(move.target).name == host and said.is_only_place(position, move)
        for position, move in said.steps()
        if move in said.moves_of(guest, position) and position.piles.get(move.target, [()])[0]
    )


@claim(rf"The {CARD} would take the place that the {CARD} needs")
def takes_a_needed_place(said, rival, guest):
    places = {move.target for move in said.moves_of(rival)} - {"f"}
    return any(
        position.top(move.target) == said.position.top(move.target)
        and said.is_only_place(position, move)
        for position, move in said.steps()
        if move in said.moves_of(guest, position) and move.target in places
    )


@claim(rf"Playing {CARDS} now would lose the game")
def would_lose(said, cards):
    afters = (said.game.play(said.position, move) for move in said.moves_of(cards))
    verdicts = (solve(said.game, after, math.inf, 2000, quick=True).verdict for after in afters)
    return is_sure_to_win(said, cards) and Verdict.UNWINNABLE in verdicts


@claim(rf"This way is sure to win, so there is no need to play {CARDS} now")
def is_sure_to_win(said, cards):
    end = reduce(said.game.play, said.moves, said.position)
    return said.moves_of(cards) and said.game.is_won(end)


@claim(rf"Playing {CARDS} now did (?:worse|about as well) in trial games")
def can_be_tried(said, cards):
    return said.moves_of(cards) and said.position.unseen()


@claim(rf"Playing {CARDS} now would leave a less tidy table")
def less_tidy(said, cards):
    others = (disorder(said, [move]) for move in said.moves_of(cards))
    return disorder(said, said.moves) < max(others)


def disorder(said, line):
    """Worked out from the rules' own piles. A card that the line turns up is still unseen."""
    end, total, tops, loose = reduce(said.game.play, line, said.position), 0, set(), set()
    columns = said.game.table.tableau.names
    for name in columns:
        down = said.position.piles[name].down.bit_count()
        up = end.piles[name].cards[down:][::-1]
        pairs = list(zip(up, [*up[1:], None], strict=False))
        breaks = [(a, b) for a, b in pairs if not b or (b.rank, b.suit) != (a.rank + 1, a.suit)]
        misfits = [a for a, b in breaks if b and b.rank != a.rank + 1]
        total += 11 * down + 3 * min(down + len(misfits), 3)
        if up:
            total += 14 * (len(breaks) - bool(down)) + 4 * (up[0].rank == 1)
            total += 5 * (bool(down) and up[-1].rank == 13)
            tops.add(up[0].rank)
            if not breaks[0][1] or breaks[0][0] in misfits:
                loose.add(breaks[0][0].rank)
    full = all(end.size(name) for name in columns)
    return total - 13 * len(tops - {1}) - 11 * len(loose - {13}) + 34 * full


@claim(rf"You can still play {CARDS} afterwards")
def still_plays(said, cards):
    return set(said.moves_of(cards)) & set(said.moves_of(cards, said.after))


@claim(rf"The {CARD} can wait, as it comes round again")
def comes_round(said, name):
    position, tops = said.after, []
    for _ in range(position.size(STOCK, WASTE) + 1):
        position = said.game.play(position, Turn.DRAW if position.size(STOCK) else Turn.REDEAL)
        tops.append(position.top(WASTE))
    return said.moves_of(name) and name in [card.name for card in tops if card]


@claim(rf"Fewer cards are hidden under the {CARD}")
def fewer_hidden(said, name):
    def hidden_under(move):
        pile, _ = said.position.find_face_up(move.card)
        return said.position.piles[pile].down.bit_count()

    return min(map(hidden_under, said.moves_of(name))) < hidden_under(said.moves[0])


WHY_NOT = list(CLAIMS)


@claim("Uncovers a face-down card|Turns up the next reserve card")
def turns_up(said):
    return said.after.unseen_count() < said.position.unseen_count()


@claim("Wins the game")
def wins(said):
    return said.game.is_won(said.after)


@claim("Completes a suit")
def completes_a_suit(said):
    return said.game.home_count(said.after) >= said.game.home_count(said.position) + 13


@claim("Empties a column")
def empties(said):
    return not said.after.size(said.source)


@claim(rf"Uncovers the {CARD}")
def uncovers(said, name):
    return said.after.top(said.source).name == name


@claim(rf"(?:Frees|Makes a place for|Digs towards|.* to reach) the {CARD}")
def is_played_later(said, name):
    return name in [card.name for move in said.moves[1:] for card in cards_of(move)]


@claim(rf"Joins the {CARD} to the \w+ of its suit")
def joins(said, name):
    card, target = said.moves[0]
    return card.name == name and said.position.top(target).suit == card.suit


@claim("Fills a space, as the deal needs a card in every column")
def fills_a_space(said):
    is_held_up = Turn.DRAW not in said.game.legal_moves(said.position)
    return is_held_up and not said.position.size(said.moves[0].target)


def claims_in(game, line, hints):
    for position, (move, reason, plan) in zip(line, hints[:-1], strict=False):
        for index, sentence in enumerate(reason.removesuffix(".").split(". ")):
            found = [(p, match) for p in CLAIMS if (match := re.fullmatch(p, sentence))]
            assert found or not index, f"Nothing checks this: {sentence}"
            for pattern, match in found:
                yield pattern, Said(game, position, (move, *plan)), match


@pytest.mark.usefixtures("few_samples")
def test_what_hints_say_is_true():
    met = set()
    played = [(game, followed(game, Autoplay.OFF)) for game in VARIANTS]
    # In this game many tempting moves can be proved to lose.
    played += [(game := game_for("black-hole"), follow(game, seed)) for seed in range(1, 7)]
    for game, (line, hints) in played:
        for pattern, said, match in claims_in(game, line, hints):
            assert CLAIMS[pattern](said, *match.groups()), (game, said.moves[0], match[0])
            met.add(pattern)
    assert met.issuperset(WHY_NOT)


def test_a_move_that_did_worse_does_so_in_many_more_trials():
    game, leads = game_for("tripeaks"), []
    for seed in range(1, 4):
        for _, said, match in claims_in(game, *follow(game, seed)):
            if "did worse" in match[0]:
                lines = [said.moves, said.moves_of(match[1])]
                ours, theirs = sampled_wins(game, said.position, lines, 1000)
                leads.append(ours.worth - theirs.worth)
    assert len(leads) > 5
    assert min(leads) > 0
