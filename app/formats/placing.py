"""From a board to a position of a game, with every card accounted for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from app.formats import foundations
from app.formats.board import BadBoard, Board, sample_deal
from app.formats.columns import columns_of
from app.formats.text_board import LABELS
from app.messages import _, all_of, ngettext, one_of, sentences
from app.rules.cards import TWINS, Card
from app.rules.game import Game
from app.rules.piles import DISCARD, Role
from app.rules.position import Pile, Position, empty
from app.rules.table import Discard

_MOST_NAMED = 6


def position_of(game: Game, board: Board) -> Position:
    """Only the tableau has its face-down cards as the board marks them."""
    others = {role: [card and card.face for card in cards] for role, cards in board.others.items()}
    if not game.table.names(Role.FOUNDATION) and game.table.names(Role.WASTE):
        # To PySolFC, the pile that Golf is played onto is a foundation.
        others[Role.WASTE] = others.get(Role.WASTE, []) + others.pop(Role.FOUNDATION, [])
    home = [card for card in others.pop(Role.FOUNDATION, []) if card]
    piles = empty(game.pile_names)
    for role, cards in others.items():
        piles |= _spread(game, role, cards)
    held = [card.face for card in board.tableau_cards] + _cards_of(piles)
    for name, card in foundations.starters(game, Role.WASTE).items():
        if card not in held:
            piles[name] = Pile((card, *piles[name].cards))
            held.append(card)
    if discarded := _left_out_discards(game, held):
        piles[DISCARD] = Pile((*piles[DISCARD].cards, *discarded))
        held += discarded
    readings = list(foundations.readings(game, home))
    if not readings:
        raise BadBoard(_("Those cards cannot lie on the foundations of {game}.", game=game.name))
    base, built = min(readings, key=lambda r: _misfits(game, held + _cards_of(r[1])).total())
    check_cards(game, held + _cards_of(built), len(_cards_of(sample_deal(game).piles)))
    piles |= built | dict(zip(game.table.tableau.names, columns_of(game, board), strict=True))
    return Position(_numbered(game, piles), base)


def check_cards(game: Game, cards: Sequence[Card], total: int) -> None:
    """Refuses doubles and gaps. `total` is less than the pack in a game that deals only some."""
    pack = Counter(card.face for card in game.table.pack.cards)
    have = Counter(card.face for card in cards)
    if strangers := [card for card in have if card not in pack]:
        raise BadBoard(
            _(
                "{game} with these options has no {cards}.",
                game=game.name,
                cards=one_of(_some_of(strangers)),
            )
        )
    faults = []
    if doubles := have - pack:
        named = all_of(_some_of(card for card in pack if card in doubles))
        # Translators: {cards} is a list of one or more, as they are typed: "3H and TS".
        faults.append(_("Written too often: {cards}.", cards=named))
    if total == pack.total() and (missing := pack - have):
        faults.append(_("Missing: {cards}.", cards=all_of(_some_of(missing.elements()))))
    elif len(cards) != total and not doubles:
        faults.append(
            ngettext(
                "That is {count} card, where {game} has {total}.",
                "That is {count} cards, where {game} has {total}.",
                len(cards),
                game=game.name,
                total=total,
            )
        )
    if faults:
        raise BadBoard(sentences(*faults))


def _left_out_discards(game: Game, held: Sequence[Card]) -> list[Card]:
    """Those that every deal discards need not be written."""
    ranks = {step.rank for step in game.table.deal if isinstance(step, Discard)}
    return [card for card in game.table.pack.cards if card.rank in ranks and card not in held]


def _misfits(game: Game, cards: Sequence[Card]) -> Counter[Card]:
    pack, have = Counter(card.face for card in game.table.pack.cards), Counter(cards)
    return (pack - have) + (have - pack)


def _some_of(cards: Iterable[Card]) -> list[str]:
    """As they are typed, with a count for the rest of a long list."""
    names = list(map(str, cards))
    if len(names) <= _MOST_NAMED:
        return names
    shown = names[: _MOST_NAMED - 1]
    return [*shown, ngettext("{count} more card", "{count} more cards", len(names) - len(shown))]


def _cards_of(piles: Mapping[str, Pile]) -> list[Card]:
    return [card for pile in piles.values() for card in pile.cards]


def _spread(game: Game, role: Role, written: list[Card | None]) -> dict[str, Pile]:
    """All on the one pile of their role, or a card to each."""
    names, cards = game.table.names(role), tuple(card for card in written if card)
    if not cards:
        return {}
    if not names:
        raise BadBoard(
            _(
                "The board has cards under “{heading}”, and {game} has no such pile.",
                heading=LABELS[role],
                game=game.name,
            )
        )
    if len(names) == 1:
        return {names[0]: Pile(cards)}
    if len(cards) > len(names):
        raise BadBoard(
            ngettext(
                "The board has {count} card under “{heading}”, and {game} has room for {most}.",
                "The board has {count} cards under “{heading}”, and {game} has room for {most}.",
                len(cards),
                heading=LABELS[role],
                game=game.name,
                most=len(names),
            )
        )
    places = cards if any(written[len(names) :]) else written
    return {name: Pile((card,)) for name, card in zip(names, places, strict=False) if card}


def _numbered(game: Game, piles: dict[str, Pile]) -> dict[str, Pile]:
    if not game.table.pack.has_twins:
        return piles
    copies = {face: iter(twins) for face, twins in TWINS.items()}
    return {
        name: Pile(tuple(next(copies[card]) for card in pile.cards), pile.down)
        for name, pile in piles.items()
    }
