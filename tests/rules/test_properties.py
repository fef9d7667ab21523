"""What holds in every variant, checked over seeded random play."""

import random
import re
from functools import cache

import pytest

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.cards import DECK, FACE_DOWN
from app.rules.errors import IllegalMove
from app.rules.explain import why_no_move
from app.rules.games import every_variant
from app.rules.history import Entry, History, Status
from app.rules.moves import Command, Pair, Transfer, Turn, parse_move
from app.rules.record import read_record, write_record
from app.rules.refusals import NOT_IN_SIGHT
from app.rules.serialization import pack, unpack
from app.rules.view import shown_piles, view_of
from app.teaching.rulebook.book import rulebook
from tests.support.shuffling import with_unseen_shuffled

VARIANTS = list(every_variant())
pytestmark = pytest.mark.parametrize("game", VARIANTS, ids=repr)

MAXIMUM = {
    # Every card up, every hidden card turned, and the whole stock by way of the tableau.
    "klondike": 52 * 10 + 21 * 5 + 24 * 5,
    "golf": 35 + 16,
    "pyramid": 52 + 2 * 10,
    "aces-up": 48,
    "poker": 4 * 100 + 75,
    "tripeaks": sum(range(29)) + 15 + 15 + 30,
    "spider": 500 + 8 * 100,
    "spiderette": 500 + 4 * 100,
    "simple-simon": 500 + 4 * 100,
    "mrs-mop": 500 + 8 * 100,
    "gaps": 48,
    "black-hole": 51,
}


def random_action(history, chance):
    if history.can_undo and chance.random() < 0.05:
        return Command.UNDO
    if history.can_redo and chance.random() < 0.5:
        return Command.REDO
    moves = history.game.legal_moves(history.position)
    weights = [5 if re.search("-[fxw]", str(move)) else 1 for move in moves]
    return chance.choices(moves, weights)[0] if moves else Command.RESIGN


@cache
def random_games(game):
    """Each with its seed, log, history and the position at each version.

    A game has one for each kind of seed. Its other variants take turns at them.
    """
    chance = random.Random(repr(game))
    seeds = (
        str(chance.randrange(1, 2**31)),
        f"x{chance.getrandbits(128):032x}",
        " ".join(chance.sample(game.table.pack.cards, len(game.table.pack))),
    )
    games, ways = [], list(zip(seeds, (Autoplay.SAFE, Autoplay.ACES, Autoplay.OFF), strict=True))
    for seed, autoplay in [ways[VARIANTS.index(game) % 3]] if game.changed_options else ways:
        history = History.deal(game, seed)
        log = [history.request(None, autoplay)]
        positions = [history.position]
        while history.status is Status.PLAYING and history.version < 90:
            log.append(history.request(random_action(history, chance), autoplay))
            positions.append(history.position)
        games.append((seed, log, history, positions))
    return games


def positions_of(game, every=1):
    return [position for *_, positions in random_games(game) for position in positions[::-every]]


def few_positions_of(game):
    """One deal, and the middle and the end of each game."""
    lines = [positions for *_, positions in random_games(game)]
    return [lines[0][0], *(line[at] for line in lines for at in (len(line) // 2, -1))]


def cards_in(position):
    return [card for pile in position.piles.values() for card in pile.cards]


def cards_in_sight(game, position):
    shown = {card for cards in shown_piles(position).values() for card in cards}
    return shown.intersection(game.table.pack.cards)


def answer(game, position, move):
    """The play, or the refusal."""
    try:
        return game.check(position, move)
    except IllegalMove as error:
        return str(error)


def attempts(game, cards):
    targets = [name for name in game.pile_names if len(name) < 3]
    yield from Turn
    for card in cards:
        yield from (Transfer(card, target) for target in (*targets, "f", "t99"))
        yield from (Pair.of(card, other) for other in DECK if card.rank + other.rank == 13)


def test_cards_are_conserved(game):
    for *_, positions in random_games(game):
        cards = sorted(cards_in(positions[0]))
        assert len(set(cards)) == len(cards) == (25 if game.id == "poker" else len(game.table.pack))
        for position in positions:
            assert sorted(cards_in(position)) == cards
            assert tuple(position.piles) == game.pile_names


def test_listed_moves_are_accepted_and_all_others_refused(game):
    for position in few_positions_of(game):
        listed = {play.move: play for play in game.plays(position)}
        assert len(listed) == len(game.plays(position))
        # A test below has the cards that are out of sight.
        in_sight = cards_in_sight(game, position)
        for move in {*attempts(game, in_sight), *listed}:
            found = answer(game, position, move)
            if move in listed:
                assert found == listed[move]
                assert parse_move(str(move)) == move
            elif not isinstance(found, str):
                # Where moves name their foundation, it can be left out if only one takes the card.
                assert (move.target, game.table.names_foundations) == ("f", True)
                ups = [one for one in listed if one.card == move.card and one.goes_up]
                assert [listed[one] for one in ups] == [found]
            else:
                assert found[0].isupper()
                assert found.endswith(".")


def test_a_copy_can_be_left_out_just_where_one_twin_can_make_the_move(game):
    for position in positions_of(game, every=15):
        transfers = [play for play in game.plays(position) if isinstance(play.move, Transfer)]
        for play in transfers:
            by_face = play.move._replace(card=play.move.card.face)
            twins = [p.move for p in transfers if (p.move.card.face, p.move.target) == by_face]
            found = answer(game, position, by_face)
            assert found == play if len(twins) == 1 else all(str(move) in found for move in twins)


def test_a_card_in_sight_has_a_move_or_a_reason_why_not(game):
    chance = random.Random(3)
    for position in positions_of(game, every=30):
        twin = with_unseen_shuffled(game, position, chance)
        moving = {card for move in game.legal_moves(position) for card in move}
        for card in game.table.pack.cards:
            reason = why_no_move(game, position, card)
            assert bool(reason) is (card not in moving), card
            assert reason == why_no_move(game, twin, card)


def test_home_plays_are_the_listed_moves_to_foundations(game):
    for position in positions_of(game):
        listed = [play for play in game.plays(position) if "-f" in str(play.move)]
        assert sorted(game.home_plays(position)) == sorted(listed)


def test_undo_and_redo_restore_position_and_score(game):
    for seed, log, _, _ in random_games(game):
        history = History.replay(game, seed, log[:1])
        for entry in log[1:]:
            before = history.position, history.score
            history.repeat(entry)
            after = history.position, history.score
            if history.can_undo and not isinstance(entry.action, Command):
                history.request(Command.UNDO, Autoplay.SAFE)
                assert (history.position, history.score) == before
                history.request(Command.REDO, Autoplay.SAFE)
                assert (history.position, history.score) == after


def test_the_stored_log_and_the_record_replay_to_the_same_game(game):
    for seed, log, history, _ in random_games(game):
        assert History.replay(game, seed, [Entry.parse(str(entry)) for entry in log]) == history
        assert read_record(write_record(game, seed, log)) == (seed, log, history)


def test_a_packed_position_unpacks_to_itself(game):
    for position in positions_of(game, every=3):
        assert unpack(game, pack(position)) == position


def test_no_view_tells_an_unseen_card(game):
    chance = random.Random(1)
    for position in positions_of(game, every=4):
        twin = with_unseen_shuffled(game, position, chance)
        # As text, so that the order of lists and keys counts too.
        assert repr(view_of(game, twin)) == repr(view_of(game, position))
        assert game.score(twin) == game.score(position)


def test_no_refusal_tells_an_unseen_card(game):
    chance = random.Random(2)
    for position in few_positions_of(game):
        if game.is_over(position):
            continue
        twin = with_unseen_shuffled(game, position, chance)
        in_sight = cards_in_sight(game, position)
        for move in attempts(game, chance.sample(game.table.pack.cards, 12)):
            found = answer(game, position, move)
            assert found == answer(game, twin, move)
            if isinstance(move, Transfer) and move.card not in in_sight:
                assert found == NOT_IN_SIGHT


def test_effects_agree_with_the_result_of_the_move(game):
    for position in positions_of(game, every=6):
        view = view_of(game, position)
        assert view["legal"] == list(map(str, game.legal_moves(position)))
        for move, effect in view["effects"].items():
            foreseen = {name: list(cards) for name, cards in view["piles"].items()}
            for source, target, count, turned in effect["shifts"]:
                moved, foreseen[source] = foreseen[source][-count:], foreseen[source][:-count]
                foreseen[target] += moved[::-1] if turned else moved
            result = shown_piles(game.play(position, parse_move(move)))
            if move == "redeal" and position.shuffles:
                assert effect == {"shifts": ()}
                continue
            for name, cards in effect.get("piles", foreseen).items():
                for guess, card in zip(cards, result[name], strict=True):
                    assert guess == card or FACE_DOWN in (guess, card)


def test_a_card_has_at_most_one_obvious_move(game):
    for position in positions_of(game, every=6):
        effects = view_of(game, position)["effects"]
        tapped = [move.split("-")[0] for move, effect in effects.items() if effect.get("obvious")]
        assert len(tapped) == len(set(tapped))


def test_no_cycle_raises_the_score(game):
    for seed, log, _, positions in random_games(game):
        # Scores so far on the line of play; an undo starts another line.
        scores = {}
        for entry, position in zip(log, positions, strict=True):
            if entry.action is Command.UNDO:
                scores.clear()
            cards = tuple(position.piles.values())
            assert game.score(position) <= scores.get(cards, game.score(position)), seed
            scores[cards] = game.score(position)
    for position in positions_of(game, every=15):
        for there in (game.carry_out(position, play) for play in game.plays(position)):
            for back in (game.carry_out(there, play) for play in game.plays(there)):
                assert back.piles != position.piles or game.score(back) <= game.score(position)


def test_score_and_progress_stay_within_bounds(game):
    vegas = game.options.get("scoring") == "vegas"
    least, most = (-52, 208) if vegas else (0, MAXIMUM.get(game.id, game.table.size))
    assert game.changed_options or rulebook(game).scoring.highest in (most, None)
    for position in positions_of(game):
        assert least <= game.score(position) <= most
        assert 0 <= game.progress(position) <= 1


def test_autoplay_makes_only_legal_moves_to_foundations(game):
    for position in positions_of(game, every=3):
        for setting in Autoplay:
            result, moves = run_autoplay(game, position, setting)
            replayed = position
            for move in moves:
                assert move.target == "f"
                replayed = game.play(replayed, move)
            assert replayed == result


def test_every_pile_has_one_slot_in_every_layout(game):
    assert game.layouts()
    # The Aces of Gaps leave in the deal, and play no part.
    in_play = game.table.tableau.names if game.table.rows else game.pile_names
    for layout in game.layouts():
        assert sorted(slot.pile for slot in layout) == sorted(in_play)
    for position in positions_of(game, every=45):
        view = view_of(game, position)
        assert view["marks"].keys() <= set(game.pile_names)
        assert sorted(view["slots"]) == sorted(view["slots"].values())
