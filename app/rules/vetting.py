"""Refusing a declaration that has a part which play would ignore, or parts that do not go together.

Each check gives pairs: what must hold, and what to tell the game's author if it does not.
"""

from collections.abc import Iterator

from app.rules import table as steps
from app.rules.cards import ANY_CARD, KING, NO_CARD, OF_RANK, SUITS
from app.rules.dealing import lay_out
from app.rules.goals import cards_to_do
from app.rules.piles import DISCARD, STOCK, WASTE, Role
from app.rules.position import Position
from app.rules.rows import ROW_LENGTH
from app.rules.sources import TOP_CARD, AnyFaceUp, Runs, Uncovered
from app.rules.stocks import (
    FaceUp,
    Gathering,
    Shuffled,
    ShuffledPackets,
    ShuffledRows,
    Stock,
    ToColumns,
    ToWaste,
)
from app.rules.table import Goal, Piles, Table
from app.rules.targets import (
    BELOW_BASE,
    Column,
    Foundation,
    Hand,
    Neighbours,
    Outranked,
    Pairs,
    Place,
    Space,
    Target,
)

Checks = Iterator[tuple[object, str]]

# A move has two digits for a pile's number.
_MOST_PILES = 99
_FILLERS = (ANY_CARD, NO_CARD, BELOW_BASE, *OF_RANK.values())
_HOMES: dict[type, tuple[Role, ...]] = {
    **dict.fromkeys((Runs, AnyFaceUp, Uncovered, Column, Hand, Place), (Role.TABLEAU,)),
    **dict.fromkeys((Pairs, Outranked), (Role.DISCARD,)),
    Foundation: (Role.FOUNDATION,),
    Neighbours: (Role.WASTE,),
    Space: (Role.TABLEAU, Role.CELL, Role.RESERVE),
}


class BadDeclaration(ValueError):
    """For a game's author: no player meets it."""


def vet(table: Table) -> None:
    """Stops at the first fault, so a check can rely on those before it."""
    for checks in (_piles, _stock, _deal, _goal):
        for holds, fault in checks(table):
            if not holds:
                raise BadDeclaration(fault)


def _piles(table: Table) -> Checks:
    suits = table.pack.suits
    yield suits and len(suits) == len({*suits} & {*SUITS}), f"A pack's suits are from {SUITS}."
    yield len(table.groups) == len(table.piles), "A table has one group of piles for each role."
    for group in table.piles:
        yield from _shape(group)
    for group in table.piles:
        yield from _extras(table, group)
    for name, rule in (*table.sources.items(), *table.targets.items()):
        role = table.roles[name]
        homes = _HOMES.get(type(rule), (role,))
        yield role in homes, f"{type(rule).__name__} is no rule for a {role}."
    for name, target in table.targets.items():
        yield from _target(table, name, target)
    if any(isinstance(source, Runs | AnyFaceUp) for source in table.sources.values()):
        takes_runs = any(type(to).capacity is not Target.capacity for to in table.targets.values())
        yield takes_runs, "Cards that are lifted together need a Column to take them."
    if table.overlaps:
        covers = table.overlaps.covers
        named = {*covers, *(name for over in covers.values() for name in over)}
        yield named <= {*table.tableau.names}, "Uncovered names a pile that is not in the tableau."
        yield not table.tableau.takes, "Piles that overlap take no cards."


def _shape(group: Piles) -> Checks:
    role, count = group.role, group.count
    yield 0 < count == len(group.names) <= _MOST_PILES, f"There cannot be {count} {role} piles."
    yield role is not Role.STOCK or not group.takes, "The stock takes no cards."
    yield role is not Role.DISCARD or not group.gives, "The discard gives no cards."
    for rules in (group.gives, group.takes):
        if isinstance(rules, tuple):
            yield len(rules) == count, f"A tuple of rules has one for each {role} pile."
            is_joint = any(isinstance(rule, Uncovered | Hand | Place) for rule in rules)
            yield not is_joint, "Uncovered, Hand and Place are rules for the whole tableau."


def _extras(table: Table, group: Piles) -> Checks:
    if group.forced:
        yield group.role is Role.RESERVE and group.gives, "Only a reserve that gives is forced."
        yield type(table.stock) not in (Stock, FaceUp), "forced needs a stock that can be turned."
    if spare := group.refilled_from:
        yield group.role is Role.TABLEAU, "Only the tableau is refilled."
        is_spare = spare in (Role.RESERVE, Role.WASTE, Role.STOCK) and table.names(spare)
        yield is_spare, "refilled_from names a reserve, waste or stock that the table has."
        # Only a move's own card brings a refill about.
        leaves_otherwise = table.pairs or table.goal is Goal.RUNS_REMOVED
        yield not leaves_otherwise, "Columns that pairs or whole suits leave are not refilled."
        yield not (table.overlaps or table.rows), "Single places are not refilled."


def _target(table: Table, name: str, target: Target) -> Checks:
    yield (
        {*target.judged_by(name)} <= table.roles.keys(),
        f"{name} looks at a pile that is lacking.",
    )
    match target:
        case Column():
            yield target.when_empty in _FILLERS, "A space takes any card, none, or one rank."
            has_runs = any(isinstance(s, Runs | AnyFaceUp) for s in table.sources.values())
            yield has_runs or not target.by_free_space, "by_free_space needs runs to move."
        case Foundation(suit, size, step):
            yield suit in (None, *table.pack.suits), f"The pack has no suit {suit}."
            yield 0 < size <= KING and 0 < step < KING, "A foundation has up to 13 cards, by steps."
            yield step == 1 or not suit, "A foundation by steps builds in any suit."
            yield suit or not table.base_varies, "A base rank needs foundations in suit."
        case Space():
            yield target.size is None or target.size > 0, "A Space holds at least one card."
            is_choosy = bool(target.only_from)
            yield is_choosy == bool(target.when_barred), "only_from and when_barred go together."
            givers = {None, *(table.roles[source] for source in table.sources)}
            yield target.only_from in givers, "only_from names piles that give no cards."
        case Neighbours(wraps, queen_on_king):
            yield queen_on_king or not wraps, "Where ranks wrap, a Queen goes on a King."
            yield name not in table.sources, "A waste that is built on gives no cards."
        case Place():
            yield table.sources.get(name) is TOP_CARD, "A Place gives its card."


def _stock(table: Table) -> Checks:
    stock, columns, has_pile = table.stock, table.tableau.names, STOCK in table.roles
    kind = type(stock).__name__
    if isinstance(stock, ToWaste | ToColumns | FaceUp):
        yield has_pile, f"{kind} needs a stock pile."
    elif type(stock) is Stock or stock.gathers_tableau:
        is_spare = table.tableau.refilled_from is Role.STOCK
        yield is_spare or not has_pile, "Nothing says what the stock pile does."
    if isinstance(stock, ToWaste):
        yield WASTE in table.roles, "ToWaste needs a waste."
        yield stock.cards > 0, "A draw turns at least one card."
        yield stock.passes is None or stock.passes > 0, "There is at least one pass."
        is_built_on = WASTE in table.targets
        yield stock.passes == 1 or not is_built_on, "A waste that is built on is not turned over."
    if isinstance(stock, FaceUp):
        yield STOCK in table.sources, "A face-up stock gives its top card."
    if isinstance(stock, ToColumns | Gathering | Shuffled):
        named = stock.columns
        yield (
            named and len(named) == len({*named} & {*columns}),
            f"{kind} names columns, once each.",
        )
        yield not (table.overlaps or table.hands), f"{kind} deals to columns."
        yield isinstance(stock, ShuffledRows) == bool(table.rows), "Only ShuffledRows deals places."
    if isinstance(stock, Gathering | ShuffledPackets):
        yield stock.packet > 0, "A packet has at least one card."
    if isinstance(stock, Shuffled):
        yield stock.columns == columns, "A shuffle gathers the whole tableau."
        yield stock.redeals > 0, "There is at least one redeal."
    if isinstance(stock, ShuffledPackets):
        yield stock.packet * len(columns) >= table.size, "The packets must hold the whole pack."


def _deal(table: Table) -> Checks:
    has_turned = False
    dealt = 0
    for at, step in enumerate(table.deal):
        kind = type(step).__name__
        if isinstance(step, steps.Rows | steps.Packets | steps.Starters | steps.FirstOfRanks):
            yield step.role is not Role.STOCK, "The stock is what the deal leaves."
            yield table.names(step.role), f"{kind} deals to a {step.role}, and there is none."
        match step:
            case steps.Rows(role) | steps.Packets(role):
                yield role is not Role.FOUNDATION, "A foundation is dealt only its starter."
                yield dealt < table.size, f"No card is left for {kind}."
                yield from _shares(step, table.groups[role].count)
                dealt += step.total(table.groups[role].count)
                if isinstance(step, steps.Rows):
                    yield dealt <= table.size, "The deal needs more cards than the pack has."
                    has_turned |= bool(step.face_down)
            case steps.Starters(role, picked) | steps.FirstOfRanks(role, picked):
                yield at == 0, f"{kind} comes first, while the deck has every card."
                yield len(picked) == len(table.names(role)), f"{kind} has one for each {role}."
                is_ranks = isinstance(step, steps.FirstOfRanks)
                known = OF_RANK.keys() if is_ranks else {*table.pack.cards}
                yield len(picked) == len({*picked} & known), f"{kind} names each card or rank once."
                has_suits = role is Role.FOUNDATION and not table.names_foundations
                yield not (is_ranks and has_suits), f"{kind} starts foundations in any suit only."
                dealt += len(picked)
            case steps.Sink(rank) | steps.Discard(rank):
                yield rank in OF_RANK, f"There is no rank {rank}."
                yield at == len(table.deal) - 1, f"{kind} comes last, when the cards are laid out."
                yield not has_turned, f"{kind} needs the cards face up."
                has_pile = isinstance(step, steps.Sink) or DISCARD in table.roles
                yield has_pile, "Discard needs a discard pile."
            case steps.BaseCard() | steps.BaseChosen():
                yield from _base(table, step, dealt)
                if isinstance(step, steps.BaseCard):
                    dealt += (table.size // KING if step.all_suits else 1) - step.stays
    yield STOCK in table.roles or dealt >= table.size, "The deal leaves cards, and has no stock."
    yield not (has_turned and table.stock.gathers_tableau), "A redeal gathers face-up cards only."
    yield from _laid_out(table, lay_out(table, table.pack.cards))


def _shares(step: steps.Rows | steps.Packets, count: int) -> Checks:
    turned = step.face_down if isinstance(step, steps.Rows) else 0
    shares, down = (n if isinstance(n, tuple) else (n,) * count for n in (step.cards, turned))
    yield max(len(shares), len(down)) <= count, f"There are shares for too many {step.role} piles."
    yield any(shares) and min((*shares, *down)) >= 0, "A step deals at least one card."
    pairs = zip(down, (*shares, *[0] * count), strict=False)
    yield all(hidden <= share for hidden, share in pairs), "More cards are face down than dealt."


def _base(table: Table, step: steps.BaseCard | steps.BaseChosen, dealt: int) -> Checks:
    others = (one for one in table.deal if one is not step)
    is_alone = all(isinstance(one, steps.Rows | steps.Packets) for one in others)
    yield is_alone, "A deal that sets the base picks out no other cards."
    yield table.goal is Goal.FOUNDATIONS, "A base rank needs foundations in suit."
    if isinstance(step, steps.BaseChosen):
        yield table.tableau.gives, "The base is chosen from the tableau."
        return
    yield step.all_suits or not step.stays, "A base card stays only where the others go up."
    is_in_deck = dealt <= step.index < table.size and not (step.all_suits and dealt)
    yield is_in_deck, "The base rank's cards must still be in the deck."


def _laid_out(table: Table, start: Position) -> Checks:
    for name, (cards, down) in start.piles.items():
        target, overlaps = table.targets.get(name), table.overlaps
        is_covered = name == STOCK or (overlaps and overlaps.is_covered(start, name))
        is_top_down = cards and down >> len(cards) - 1
        yield is_covered or not is_top_down, f"Nothing would turn up the top card of {name}."
        if isinstance(target, Space) and target.size:
            yield len(cards) <= target.size, f"{name} is dealt more cards than it holds."
        if isinstance(target, Neighbours):
            yield cards, "A waste that is built on is dealt a card."
        if isinstance(target, Foundation) and cards and target.suit:
            yield cards[0].suit == target.suit, f"{name} starts with a card of another suit."
        if name in table.tableau.names and (overlaps or table.rows):
            yield len(cards) <= 1, f"{name} is a place for one card."
    columns = table.tableau.names
    if table.rows or table.goal is Goal.TABLEAU_CLEARED:
        yield (
            start.size(*columns) == cards_to_do(table),
            "The tableau has the wrong number of cards.",
        )


def _goal(table: Table) -> Checks:
    goal, homes = table.goal, table.names(Role.FOUNDATION)
    built = [rule for rule in map(table.targets.get, homes) if isinstance(rule, Foundation)]
    yield (goal is Goal.HANDS_PASSED) == bool(table.hands), "Hands and HANDS_PASSED go together."
    yield (goal is Goal.ROWS_IN_ORDER) == bool(table.rows), "Places and ROWS_IN_ORDER go together."
    match goal:
        case Goal.FOUNDATIONS:
            room = sum(rule.size for rule in built)
            yield room == table.size, "The foundations must hold just the pack."
        case Goal.RUNS_REMOVED:
            yield len(homes) == table.size // KING, "Each suit that leaves needs a foundation."
            has_rules = {*homes} & {*table.targets, *table.sources}
            yield not has_rules, "Foundations for whole suits neither give nor take."
        case Goal.SUITS_IN_PLACE:
            has_room = table.tableau.count >= table.size // KING
            yield table.order and has_room and not homes, "Each suit needs a column to be built in."
        case Goal.ROWS_IN_ORDER:
            yield table.tableau.count == table.size, f"Each suit has a row of {ROW_LENGTH} places."
        case Goal.TABLEAU_CLEARED:
            grows = isinstance(table.stock, ToColumns) or table.tableau.refilled_from
            yield table.tableau.gives and not grows, "A tableau to clear gives, and is dealt once."
        case Goal.DISCARDED:
            yield DISCARD in table.targets, "DISCARDED needs a discard that takes cards."
        case Goal.HANDS_PASSED:
            yield STOCK in table.sources, "Hands are filled from the stock."
