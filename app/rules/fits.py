"""What goes on what, as tables that a browser looks up while it waits for the legal moves.

They are read off the declared pile rules, by asking each about made-up positions.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from app.rules.cards import ACE, DECK, KING, RANKS, Card
from app.rules.game import Game
from app.rules.piles import Role
from app.rules.position import NO_BASE, Pile, Position, empty
from app.rules.sources import AnyFaceUp, Runs, Source
from app.rules.stocks import ToColumns
from app.rules.table import BaseCard, BaseChosen, Goal
from app.rules.targets import Foundation, Place, Space, Target

# From a card's face or a pile to some faces, with spaces between. "*" is any other key.
Lookup = dict[str, str]
Rule = dict[str, object]


def fits_of(game: Game) -> dict[str, object]:
    """static/js/table/types.js describes each field."""
    table, stock = game.table, game.stock
    refill = table.tableau.refilled_from
    takes = {name: _takes(game, name, rule) for name, rule in game.targets.items()}
    gives = {name: _gives(game, rule) for name, rule in game.sources.items()}
    judges = {name: rule.judged_by(name) for name, rule in game.targets.items()}
    return {
        "takes": [
            {"piles": piles, "at_first": _at_first(game, piles), **rule}
            for piles, rule in _grouped(takes)
        ],
        "judges": {name: piles for name, piles in judges.items() if piles != (name,)},
        "gives": [{"piles": piles, **rule} for piles, rule in _grouped(gives)],
        "covers": dict(table.overlaps.covers) if table.overlaps else {},
        "partners": {c: _spaced(table.pairs.partners(c)) for c in DECK} if table.pairs else {},
        "refill": table.names(refill)[0] if refill else None,
        "whole_run": KING if table.goal is Goal.RUNS_REMOVED else None,
        "forced": table.forced,
        "filled": stock.columns if isinstance(stock, ToColumns) and stock.needs_filled else (),
    }


def _takes(game: Game, name: str, target: Target) -> Rule:
    judges = target.judged_by(name)

    def wanted(base: int) -> Lookup:
        piles = {"": Pile()} | {face: Pile((face,)) for face in DECK}
        return {
            top: _spaced(target.wants(_made_up(game, {judges[0]: pile}, base), name))
            for top, pile in piles.items()
        }

    usual = wanted(ACE)
    bases = {"": NO_BASE} | {rank: at for at, rank in enumerate(RANKS, ACE)}
    return {
        "on": _compact({face: usual[face] for face in DECK}),
        "by_base": {
            rank: {top: faces for top, faces in wanted(base).items() if faces != usual[top]}
            for rank, base in (bases.items() if _base_varies(game) else ())
        },
        "size": _size(target),
        "only_from": target.only_from if isinstance(target, Space) else None,
        "room": _room(game, name, target),
    }


def _at_first(game: Game, names: Iterable[str]) -> Lookup:
    """Apart from the rest, since it is all that tells one suit's foundation from another's."""
    bare = _made_up(game, {})
    return _compact({name: _spaced(game.targets[name].wants(bare, name)) for name in names})


def _size(target: Target) -> int | None:
    if isinstance(target, Foundation | Space):
        return target.size
    return 1 if isinstance(target, Place) else None


def _room(game: Game, name: str, target: Target) -> int | list[list[int]]:
    cells, columns = (
        [other for other in game.table.names(role) if other != name]
        for role in (Role.CELL, Role.TABLEAU)
    )
    full = Position(dict.fromkeys(game.pile_names, Pile(DECK[:1])))
    rooms = [
        [
            target.capacity(full.with_piles(empty(cells[:free] + columns[:spaces])), name)
            for spaces in range(len(columns) + 1)
        ]
        for free in range(len(cells) + 1)
    ]
    return rooms[0][0] if rooms[0][0] == rooms[-1][-1] else rooms


def _gives(game: Game, source: Source) -> Rule:
    if isinstance(source, Runs):
        base = NO_BASE if _base_varies(game) else ACE
        return {"with": _compact({face: _spaced(source.order.guests(face, base)) for face in DECK})}
    return {"with": {"*": _spaced(DECK) if isinstance(source, AnyFaceUp) else ""}}


def _base_varies(game: Game) -> bool:
    return any(isinstance(step, BaseCard | BaseChosen) for step in game.table.deal)


def _made_up(game: Game, piles: Mapping[str, Pile], base: int = ACE) -> Position:
    return Position({**empty(game.pile_names), **piles}, base)


def _spaced(faces: Iterable[Card]) -> str:
    return " ".join(sorted(faces))


def _compact(lookup: Lookup) -> Lookup:
    ((usual, _),) = Counter(lookup.values()).most_common(1)
    return {"*": usual} | {key: faces for key, faces in lookup.items() if faces != usual}


def _grouped(rules: Mapping[str, Rule]) -> list[tuple[list[str], Rule]]:
    """Piles with the same rule share an entry."""
    distinct = {repr(rule): rule for rule in rules.values()}.values()
    return [([name for name in rules if rules[name] == one], one) for one in distinct]
