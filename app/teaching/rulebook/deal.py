"""How a game is dealt. Sizes and face-down cards are read off a real deal."""

from collections.abc import Iterator
from itertools import groupby

from app.messages import _, all_of, ngettext, sentences
from app.rules import cards
from app.rules.game import Game
from app.rules.piles import STOCK, Role
from app.rules.position import Pile
from app.rules.stocks import ToColumns
from app.rules.table import (
    BaseCard,
    BaseChosen,
    DealStep,
    Discard,
    FirstOfRanks,
    Packets,
    Rows,
    Sink,
    Starters,
)
from app.teaching.rulebook.rule import (
    Undescribed,
    dealt,
    has_columns,
    is_pyramid,
    overlapping_rows,
)

NO_STOCK = _("There is no stock.")


def deal(game: Game) -> str:
    return sentences(*_sentences(game))


def _sentences(game: Game) -> Iterator[str | None]:
    position, table = dealt(game), game.table

    def piles(role: Role) -> list[Pile]:
        return [position.piles[name] for name in table.names(role)]

    yield _pack(game)
    told: set[Role] = set()
    for step in table.deal:
        if not isinstance(step, Rows | Packets):
            yield _special_step(game, step)
        elif step.role not in told:
            told.add(step.role)
            yield _spread(game, step.role, piles(step.role))
    if Role.TABLEAU not in told:
        yield _empty_tableau(game)
    if Role.CELL not in told and piles(Role.CELL):
        yield _cells(piles(Role.CELL))
    yield from _stock(game, position.size(STOCK) if piles(Role.STOCK) else 0)
    if unused := table.size - position.size(*position.piles):
        yield ngettext(
            "The other {count} card is never shown.",
            "The other {count} cards are never shown.",
            unused,
        )


def _pack(game: Game) -> str | None:
    pack = game.table.pack
    match len(pack.suits), pack.copies:
        case 4, 1:
            return None
        case 4, 2:
            return _("Two packs are shuffled together.")
        case 1, _:
            return ngettext(
                "There is {count} card, of one suit.",
                "There are {count} cards, all of one suit.",
                len(pack),
            )
        case 2, _:
            return ngettext(
                "There is {count} card, of two suits.",
                "There are {count} cards, of two suits.",
                len(pack),
            )
    raise Undescribed(pack)


def _special_step(game: Game, step: DealStep) -> str:
    match step:
        case Starters(Role.FOUNDATION, first) if all(card.rank == cards.ACE for card in first):
            return _("The Aces start the foundations.")
        case Starters(Role.FOUNDATION, first):
            return _(
                "The same cards always start the foundations, from the first to the last: {cards}.",
                cards=all_of(card.name for card in first),
            )
        case Starters(Role.WASTE, (card,)):
            return _("The {card} starts the waste.", card=card.name)
        case FirstOfRanks(Role.FOUNDATION, ranks):
            return _(
                "Each foundation starts with one card, of any suit: {ranks}.",
                ranks=all_of(map(cards.rank_name, ranks)),
            )
        case BaseCard(all_suits=False, stays=False):
            return _("One card starts a foundation, and its rank is the base of them all.")
        case BaseCard(all_suits=True, stays=False):
            return _("The cards of one rank start the foundations, and that is the base rank.")
        case BaseCard(index=0, all_suits=True, stays=True) if game.table.deal[0] is step:
            return _(
                "The first card sets the base rank, and lies at the bottom of the first column. "
                "The others of its rank start their foundations."
            )
        case BaseChosen():
            return _("The foundations start empty, with no base rank yet.")
        case Sink(rank):
            return _(
                "Then the {rank:plural} go to the bottom of their columns.",
                rank=cards.rank_name(rank),
            )
        case Discard(cards.ACE):
            return _("Then the Aces are taken out, and leave empty places.")
    raise Undescribed(step)


def _spread(game: Game, role: Role, piles: list[Pile]) -> str:
    match role:
        case Role.TABLEAU if game.table.overlaps:
            return _overlapping(game)
        case Role.TABLEAU if game.table.rows and not any(p.down or p.cards[1:] for p in piles):
            return ngettext(
                "The cards are dealt face up in {count} row of thirteen.",
                "The cards are dealt face up in {count} rows of thirteen.",
                len(game.table.rows),
            )
        case Role.TABLEAU if has_columns(game):
            return _columns(piles)
        case Role.TABLEAU if not any(pile.down for pile in piles):
            return _piles(piles)
        case Role.CELL:
            return _cells(piles)
        case Role.RESERVE:
            return _reserve(piles)
        case Role.WASTE if _are_single(piles):
            return _("The next card starts the waste.")
    raise Undescribed(f"this deal to the {role}")


def _are_single(piles: list[Pile]) -> bool:
    return all(len(pile.cards) == 1 and not pile.down for pile in piles)


def _shows_only(pile: Pile, count: int) -> bool:
    return pile.down == (1 << max(len(pile.cards) - count, 0)) - 1


def _common_size(piles: list[Pile]) -> int | None:
    """If all have as many cards, and more than one."""
    size = len(piles[0].cards)
    return size if size > 1 and all(len(pile.cards) == size for pile in piles) else None


def _piles(piles: list[Pile]) -> str:
    if size := _common_size(piles):
        # Translators: {size} is the number of cards in each.
        return ngettext(
            "Cards are dealt face up into {count} pile of {size}.",
            "Cards are dealt face up into {count} piles of {size}.",
            len(piles),
            size=size,
        )
    start = ngettext(
        "Cards are dealt face up into {count} pile.",
        "Cards are dealt face up into {count} piles.",
        len(piles),
    )
    return sentences(start, _sizes(piles))


def _open_columns(piles: list[Pile]) -> str:
    if size := _common_size(piles):
        # Translators: {size} is the number of cards in each.
        return ngettext(
            "Cards are dealt face up into {count} column of {size}.",
            "Cards are dealt face up into {count} columns of {size}.",
            len(piles),
            size=size,
        )
    start = ngettext(
        "Cards are dealt face up into {count} column.",
        "Cards are dealt face up into {count} columns.",
        len(piles),
    )
    return sentences(start, _sizes(piles))


def _columns(piles: list[Pile]) -> str:
    if not any(pile.down for pile in piles):
        return _open_columns(piles)
    if size := _common_size(piles):
        # Translators: {size} is the number of cards in each.
        start = ngettext(
            "Cards are dealt into {count} column of {size}.",
            "Cards are dealt into {count} columns of {size}.",
            len(piles),
            size=size,
        )
        return sentences(start, _face_down(piles))
    start = ngettext(
        "Cards are dealt into {count} column.", "Cards are dealt into {count} columns.", len(piles)
    )
    return sentences(start, _sizes(piles), _face_down(piles))


def _sizes(piles: list[Pile]) -> str:
    """Of columns or of piles, so it names neither."""
    sizes = [len(pile.cards) for pile in piles]
    match [(size, len(list(same))) for size, same in groupby(sizes)]:
        case [(1, _)]:
            # Translators: "Each" is a column or a pile, as in the next few sentences.
            return _("Each gets one card.")
        case [(size, _), (last, 1)] if last < size:
            return ngettext(
                "Each gets {count} card, but the last only {last}.",
                "Each gets {count} cards, but the last only {last}.",
                size,
                last=last,
            )
        case [(size, first), (rest, _)] if first > 1:
            return ngettext(
                "The first {first} get {count} card each, and the others {rest}.",
                "The first {first} get {count} cards each, and the others {rest}.",
                size,
                first=first,
                rest=rest,
            )
    if sizes == list(range(1, len(sizes) + 1)):
        return _("The first gets one card, the second two, and so on up to {last}.", last=sizes[-1])
    # Translators: {numbers} is a list, such as "1, 6, 7 and 8".
    return _("From the first to the last, they get {numbers} cards.", numbers=all_of(sizes))


def _face_down(piles: list[Pile]) -> str:
    showing = max(len(pile.cards) - pile.down.bit_length() for pile in piles)
    if all(_shows_only(pile, showing) for pile in piles) and showing:
        if showing == 1:
            return _("Only the top cards are face up.")
        return ngettext(
            "Only the top {count} card of each is face up.",
            "Only the top {count} cards of each are face up.",
            showing,
        )
    down = piles[0].down
    rows = [row + 1 for row in range(down.bit_length()) if down >> row & 1]
    match [(mask, len(list(same))) for mask, same in groupby(pile.down for pile in piles)]:
        case [_] if rows[1:]:
            # Translators: {rows} is a list of numbers, such as "1, 3 and 5".
            return _("Rows {rows} are face down.", rows=all_of(rows))
        case [(_, count), (0, _)] if rows[1:]:
            return ngettext(
                "In the first {count} column, rows {rows} are face down.",
                "In the first {count} columns, rows {rows} are face down.",
                count,
                rows=all_of(rows),
            )
    raise Undescribed("these face-down cards")


def _overlapping(game: Game) -> str:
    piles, rows = dealt(game).piles, overlapping_rows(game)
    nearest = [piles[name] for name in rows[-1]]
    others = [piles[name] for row in rows[:-1] for name in row]
    if is_pyramid(game) and _are_single(nearest + others):
        return ngettext(
            "Cards are dealt face up into a pyramid of {count} row.",
            "Cards are dealt face up into a pyramid of {count} rows.",
            len(rows),
        )
    are_hidden = all(len(pile.cards) == pile.down == 1 for pile in others)
    if are_hidden and _are_single(nearest) and not is_pyramid(game):
        return _(
            "The peaks have rows of {numbers} cards, and only the last row is face up.",
            numbers=all_of(map(len, rows)),
        )
    raise Undescribed("this deal of overlapping cards")


def _empty_tableau(game: Game) -> str:
    count = game.table.tableau.count
    if game.table.hands:
        return ngettext("The {count} row starts empty.", "The {count} rows start empty.", count)
    return ngettext("The {count} column starts empty.", "The {count} columns start empty.", count)


def _cells(piles: list[Pile]) -> str:
    filled = [pile for pile in piles if pile.cards]
    if not _are_single(filled) or len(filled) == 1:
        raise Undescribed("this deal to the cells")
    if not filled:
        return ngettext(
            "The {count} free cell starts empty.", "The {count} free cells start empty.", len(piles)
        )
    return ngettext(
        "Of the {count} free cell, {filled} start with a card.",
        "Of the {count} free cells, {filled} start with a card.",
        len(piles),
        filled=len(filled),
    )


def _reserve(piles: list[Pile]) -> str:
    if _are_single(piles) and len(piles) == 1:
        return _("The reserve gets one card.")
    if _are_single(piles):
        return ngettext(
            "The reserve gets {count} card, face up.",
            "The reserve gets {count} cards, all face up.",
            len(piles),
        )
    if len(piles) == 1 and _shows_only(piles[0], 1):
        return ngettext(
            "The reserve gets {count} card, with only the top one face up.",
            "The reserve gets {count} cards, with only the top one face up.",
            len(piles[0].cards),
        )
    raise Undescribed("this deal to the reserve")


def _stock(game: Game, size: int) -> Iterator[str]:
    if not size:
        yield NO_STOCK
        return
    if game.table.deal:
        yield ngettext(
            "The other {count} card is the stock.", "The other {count} cards are the stock.", size
        )
    else:
        yield ngettext("The stock has {count} card.", "The stock has {count} cards.", size)
    if STOCK in game.sources:
        yield _("Its top card is face up.")
    if isinstance(game.stock, ToColumns) and (deals := game.stock.deals_left(dealt(game))) > 1:
        yield ngettext(
            "That is enough for {count} deal.", "That is enough for {count} deals.", deals
        )
