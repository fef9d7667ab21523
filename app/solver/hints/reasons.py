"""Why a move is hinted, in a player's words."""

from collections.abc import Sequence

from app.rules.cards import Card, rank_name
from app.rules.game import Game
from app.rules.games.poker import Poker, hand_name
from app.rules.moves import Move, Pair, Transfer, Turn
from app.rules.position import NO_BASE, Position
from app.rules.stocks import ToWaste
from app.solver.hints.plans import Plan

NO_USEFUL_MOVE = "No useful move is left."
GAME_OVER = "The game is over."
# How many moves ahead a player can still see the point of a move.
_SOON = 4


def reason_for(game: Game, position: Position, plan: Plan) -> str:
    move, *rest = plan.moves
    if isinstance(move, Turn):
        return _for_turn(game, position, move, rest)
    play = game.check(position, move)
    after = game.carry_out(position, play)
    if isinstance(game, Poker):
        return _for_hand(after.piles[play.shifts[0].target].cards)
    if plan.wins and not rest:
        return "Wins the game."
    if position.base == NO_BASE:
        return f"Makes {rank_name(after.base)}s the base rank."
    source, target, *_ = play.shifts[0]
    if any(
        after.piles[name].down != mask for name, mask in position.unseen().items() if name != "s"
    ):
        return (
            "Turns up the next reserve card." if source[0] == "r" else "Uncovers a face-down card."
        )
    if target in game.foundations:
        return "Builds up a foundation."
    soon = [card for later in rest[:_SOON] for card in _cards_of(later)]
    freed = _free_cards(game, after) - _free_cards(game, position)
    if wanted := next((card for card in soon if card in freed), None):
        return f"Frees the {wanted.name}."
    if isinstance(move, Pair):
        return "Takes away a pair that makes 13."
    if target == "x":
        return f"Discards the {move.card.name}."
    if target == "w":
        onward = rest and isinstance(rest[0], Transfer)
        return f"Lets the {soon[0].name} follow." if onward else "Clears a card from the table."
    return _for_building(game, position, after, plan, source, target)


def _for_building(
    game: Game, position: Position, after: Position, plan: Plan, source: str, target: str
) -> str:
    upcoming = [move for move in plan.moves[1 : _SOON + 1] if isinstance(move, Transfer)]
    if source[0] == "t" and not after.size(source):
        return "Empties a column."
    for move in plan.moves[1:]:
        if isinstance(move, Transfer) and move.target in (source, target):
            wanted = game.targets[move.target].wants
            if move.card in wanted(after, move.target) - wanted(position, move.target):
                return f"Makes a place for the {move.card.name}."
    for move in upcoming:
        if source[0] == "t" and move.card in after.piles[source].cards:
            return f"Digs towards the {move.card.name}."
    if source == "w":
        return "Brings a waste card into play."
    if source[0] == "r":
        return "Brings a reserve card into play."
    if source[0] == "c":
        return "Frees a cell."
    if game.stock.gathers_tableau and Turn.REDEAL in plan.moves:
        return "Changes what the next redeal brings up."
    if source[0] == "t" and (under := after.top(source)):
        return f"Uncovers the {under.name}."
    return "Takes a card back to build on."


def _for_turn(game: Game, position: Position, turn: Turn, rest: Sequence[Move]) -> str:
    wanted = next((cards for move in rest if (cards := _cards_of(move))), ())
    if game.stock.gathers_tableau:
        return "Redeal to bring other cards to the top."
    if isinstance(game.stock, ToWaste):
        hand = position.piles["s"].cards + position.piles["w"].cards
        if card := next((card for card in wanted if card in hand), None):
            verb = "Draw" if turn is Turn.DRAW else "Turn the waste over"
            return f"{verb} to reach the {card.name}."
    if turn is Turn.REDEAL:
        return "Turn the waste over for another pass."
    if any(play.shifts[0].target[0] in "fwx" for play in game.card_plays(position, game.sources)):
        return "What plays now is better kept for later, so draw."
    return "Nothing useful plays here, so draw."


def _for_hand(cards: Sequence[Card]) -> str:
    if len(cards) == 5:
        name = hand_name(tuple(cards))
        return (
            "Does least harm here." if name == "Nothing" else f"Completes a hand: {name.lower()}."
        )
    if len(cards) == 1:
        return "Starts a new hand."
    ranks = [card.rank for card in cards]
    if (alike := ranks.count(ranks[-1])) > 1:
        return f"Makes {('a pair', 'three of a kind', 'four of a kind')[alike - 2]}."
    if len({card.suit for card in cards}) == 1:
        return "Builds towards a flush."
    ace_high = [14 if rank == 1 else rank for rank in ranks]
    if len(set(ranks)) == len(ranks) and any(max(r) - min(r) < 5 for r in (ranks, ace_high)):
        return "Builds towards a straight."
    return "Leaves the better hands open."


def _cards_of(move: Move) -> tuple[Card, ...]:
    if isinstance(move, Turn):
        return ()
    return tuple(move) if isinstance(move, Pair) else (move.card,)


def _free_cards(game: Game, position: Position) -> set[Card]:
    """The top cards of the table that can be picked up."""
    return {
        position.piles[name].cards[-1]
        for name, source in game.sources.items()
        if name != "s" and source.reach(position, name)
    }
