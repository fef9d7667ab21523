"""What every game shares: above all, the one legality check."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping
from enum import Enum
from functools import cached_property, lru_cache
from typing import ClassVar

from app.messages import Message, _, one_of, pgettext
from app.rules import consequences, goals
from app.rules.arranging import usual_layouts
from app.rules.cards import SUITS, Card, Cards
from app.rules.dealing import lay_out
from app.rules.errors import IllegalMove
from app.rules.layout import Layout, Mark
from app.rules.moves import Move, Pair, Play, Shift, Transfer, Turn
from app.rules.options import Option, Preset, format_options
from app.rules.piles import ANY_FOUNDATION, DISCARD, Role, role_of
from app.rules.position import NO_BASE, Pile, Position
from app.rules.refusals import GAME_OVER, NOT_IN_SIGHT
from app.rules.seeds import deck_of, parse_seed, shuffles_of
from app.rules.stocks import ToWaste
from app.rules.table import Goal, Table
from app.rules.targets import Foundation, Pairs, Space
from app.rules.text import Scoring, Text
from app.rules.twins import check_either_twin
from app.rules.vetting import BadDeclaration, vet

_BASE_FIRST = _("First send one of the four tableau cards to a foundation, to set the base rank.")
# A game that overrides one of these plays by more than its table declares.
_RULE_HOOKS = ("veto", "follow_up", "is_won", "is_lost", "card_plays", "check_pair")


class Family(Enum):
    """Its value is its heading in lists of games."""

    KLONDIKE = _("Klondike family")
    SPIDER = _("Spider family")
    FREECELL = _("FreeCell family")
    CLEARING = pgettext("family of games", "Clear the table")
    OTHER = _("Other games")

    def __str__(self) -> Message:
        return self.value


class Game(ABC):
    """The rules of one game with one choice of options. Get one from `games.game_for`."""

    id: ClassVar[str]
    name: ClassVar[Message]
    # What else players call it, and may search for.
    other_names: ClassVar[tuple[str, ...]] = ()
    text: ClassVar[Text]
    family: ClassVar[Family] = Family.OTHER
    # Its place, from 1, among the games that the lobby leads with.
    featured: ClassVar[int] = 0
    known_options: ClassVar[tuple[Option, ...]] = ()
    presets: ClassVar[tuple[Preset, ...]] = ()
    allows_undo: ClassVar[bool] = True
    # Whether the `aces` autoplay setting applies.
    aces_go_up: ClassVar[bool] = False
    # Where moving costs points, the score of a game that is not won says nothing.
    ranks_by_progress: ClassVar[bool] = False

    def __init__(self, options: Mapping[str, str]) -> None:
        self.options = {option.name: option.default for option in self.known_options} | {**options}
        self.table = self.declare()
        vet(self.table)
        if self.aces_go_up and not self.table.starts_suits_with_aces:
            raise BadDeclaration("aces_go_up needs foundations that start with their suit's Ace.")
        self.sources, self.targets = self.table.sources, self.table.targets
        self.stock, self.order = self.table.stock, self.table.order
        self.interchangeable = self.table.interchangeable

    def __repr__(self) -> str:
        return f"{self.id} {format_options(self.named_options)}".strip()

    # What a game defines: its table, and perhaps its own layouts, score and marks.

    @abstractmethod
    def declare(self) -> Table:
        """The table, for this choice of options."""

    def layouts(self) -> tuple[Layout, ...]:
        """Ways to lay the table. A screen takes a later one only for clearly larger cards."""
        return usual_layouts(self.table)

    def score(self, position: Position) -> int:
        return goals.cards_done(self.table, position)

    def scoring(self) -> Scoring | None:
        """The words for a `score` of the game's own."""
        return None

    def points_owed(self, position: Position) -> int:
        """What must be made up before a score that stands at 0 rises again."""
        return 0

    def count_points(self, before: Position, play: Play, after: Position) -> Position:
        """Keep `points` and `streak`, for a score that cannot be read off the cards."""
        return after

    def progress(self, position: Position) -> float:
        """How near a win, from 0 to 1, as shown to rivals in a race."""
        return goals.cards_done(self.table, position) / goals.cards_to_do(self.table)

    def marks(self, position: Position) -> dict[str, Mark]:
        return {}

    def arrange(self, position: Position) -> dict[str, str]:
        """Piles that this deal shows in another pile's slot."""
        return {}

    # What the table declares. An odd game overrides what is odd.

    def deal(self, deck: Cards) -> Position:
        """With the redeals of the seed that spells out this deck."""
        return self._with_shuffles(lay_out(self.table, deck), " ".join(deck))

    def is_won(self, position: Position) -> bool:
        return goals.is_reached(self.table, position)

    def is_lost(self, position: Position) -> bool:
        """Whether the game has ended by itself without a win."""
        return goals.are_hands_dealt(self.table, position) and not self.is_won(position)

    def veto(self, position: Position, play: Play) -> Message | None:
        """A reason to refuse a play that the pile rules allow."""
        if position.base == NO_BASE and not self._chooses_base(play):
            return _BASE_FIRST
        if isinstance(play.move, Turn):
            for name in self.table.forced:
                if self.card_plays(position, [name]):
                    card = position.piles[name].cards[-1]
                    return _("Play the {card} from the reserve first.", card=card)
        elif self._choosy:
            shift = play.shifts[0]
            space = self._choosy.get(shift.target)
            if space and self.roles[shift.source] is not space.only_from:
                return space.when_barred
        return None

    def follow_up(self, before: Position, play: Play, after: Position) -> Position:
        """Whatever else belongs to a move once its cards have shifted."""
        return self.count_points(before, play, consequences.follow_up(self.table, play, after))

    def may_send_up(self, position: Position) -> bool:
        """False where even a card that nothing needs might be missed by its leaving."""
        # Any change can make a forced pile playable, and so force a harmful move.
        return not (self.stock.feels_every_move(position) or position.size(*self.table.forced))

    def _chooses_base(self, play: Play) -> bool:
        source, target, *_ = play.shifts[0]
        return (self.roles[source], self.roles[target]) == (Role.TABLEAU, Role.FOUNDATION)

    @cached_property
    def _choosy(self) -> dict[str, Space]:
        spaces = {name: rule for name, rule in self.targets.items() if isinstance(rule, Space)}
        return {name: space for name, space in spaces.items() if space.only_from}

    # The legality check.

    def start(self, seed: str) -> Position:
        return self._with_shuffles(self.deal(deck_of(seed, self.table.pack)), seed)

    def _with_shuffles(self, position: Position, seed: str) -> Position:
        if not self.stock.shuffles:
            return position
        pack = self.table.pack
        shuffles = shuffles_of(parse_seed(seed, pack), self.stock.shuffles, pack)
        return position._replace(shuffles=shuffles)

    def play(self, position: Position, move: Move) -> Position:
        """The position after a move. Raises IllegalMove, with the reason."""
        return self.carry_out(position, self.check(position, move))

    def check(self, position: Position, move: Move) -> Play:
        """The play that a move is. Its own `move` has the copy of a twin, if that was left out."""
        if self.is_over(position):
            raise IllegalMove(GAME_OVER)
        if isinstance(move, Transfer):
            has_twins, has_copy = self.table.pack.has_twins, move.card != move.card.face
            if has_twins and not has_copy:
                return check_either_twin(position, move, self._check_transfer)
            if has_copy and not has_twins:
                raise IllegalMove(
                    _(
                        "{game} has one of each card. Write it {code}.",
                        game=self.name,
                        code=str(move.card.face),
                    )
                )
            return self._check_transfer(position, move)
        if isinstance(move, Pair):
            return self._unless_vetoed(position, self.check_pair(position, move))
        turn = self.stock.draw(position) if move is Turn.DRAW else self.stock.redeal(position)
        if isinstance(turn, str):
            raise IllegalMove(turn)
        return self._unless_vetoed(position, turn)

    def _unless_vetoed(self, position: Position, play: Play) -> Play:
        if reason := self.veto(position, play):
            raise IllegalMove(reason)
        return play

    def check_pair(self, position: Position, pair: Pair) -> Play:
        if not self.table.pairs:
            raise IllegalMove(_("Cards do not leave in pairs in this game."))
        if not all(map(position.find_face_up, pair)):
            raise IllegalMove(NOT_IN_SIGHT)
        sources, counts = zip(*(self.pick_up(position, card) for card in pair), strict=True)
        if pair.low.face not in self.table.pairs.partners(pair.high):
            total = pair.high.rank + pair.low.rank
            raise IllegalMove(_("A pair must add up to 13, and these make {total}.", total=total))
        if max(counts) > 1:
            raise IllegalMove(_("Only the top card of a pile can leave in a pair."))
        return Play(pair, tuple(Shift(name, DISCARD) for name in sources))

    def pick_up(self, position: Position, card: Card) -> tuple[str, int]:
        """The pile that a card would leave, and how many cards would leave with it."""
        place = position.find_face_up(card)
        if place is None:
            raise IllegalMove(NOT_IN_SIGHT)
        name, index = place
        if name not in self.sources:
            raise IllegalMove(_("The {card} has been played and stays where it is.", card=card))
        count = len(position.piles[name].cards) - index
        if count > self.sources[name].reach(position, name):
            raise IllegalMove(self.sources[name].refusal(card))
        return name, count

    def _check_transfer(self, position: Position, move: Transfer) -> Play:
        source, count = self.pick_up(position, move.card)
        name = move.target
        if name != ANY_FOUNDATION and move.goes_up and not self.table.names_foundations:
            meant = str(Transfer(move.card, ANY_FOUNDATION))
            raise IllegalMove(_("Write {move}: a card finds its own foundation.", move=meant))
        if name == self.written(source):
            if count == 1:
                raise IllegalMove(_("The {card} is there already.", card=move.card))
            raise IllegalMove(_("The {card} cannot go on its own column.", card=move.card))
        if name == ANY_FOUNDATION:
            name = self.foundation_for(position, move.card)
        if name not in self.targets:
            raise IllegalMove(self._why_no_target(name))
        target = self.targets[name]
        play = _transfer(move.card, source, name, self.written(name), count)
        if position.base == NO_BASE:
            self._unless_vetoed(position, play)
        if move.card.face not in target.wants(position, name):
            raise IllegalMove(target.refusal(position, name, move.card))
        if count > 1 and count > target.capacity(position, name):
            raise IllegalMove(target.too_many(position, name, count))
        return self._unless_vetoed(position, play)

    def _why_no_target(self, name: str) -> Message:
        if name == ANY_FOUNDATION and self.table.goal is Goal.RUNS_REMOVED:
            return _(
                "Only a whole suit, from King to Ace, leaves the table, and it goes by itself."
            )
        if name in self.roles:
            return _("No card can be put on that pile in {game}.", game=self.name)
        known = ", ".join(dict.fromkeys(map(self.written, self.targets)))
        return _(
            "{game} has no pile {pile}. Its cards go to {known}.",
            game=self.name,
            pile=name,
            known=known,
        )

    def written(self, name: str) -> str:
        """A pile as the target of a move."""
        return ANY_FOUNDATION if name in self._unnamed else name

    @cached_property
    def _unnamed(self) -> frozenset[str]:
        return frozenset(() if self.table.names_foundations else self.table.names(Role.FOUNDATION))

    def foundation_for(self, position: Position, card: Card) -> str:
        """The first foundation that takes the card, or else the one that is nearest to it.

        Just `f` in a game without any. Where moves name theirs, exactly one must take it.
        """
        if self.table.names_foundations:
            return self._only_foundation_for(position, card)
        own = self._foundations_of[card.suit]
        if len(own) == 1:
            return own[0]

        def distance(name: str) -> int:
            top = position.top(name)
            return (card.rank - (top.rank + 1 if top else position.base)) % 13

        return min(own, key=lambda n: (position.size(n) == 13, distance(n)), default=ANY_FOUNDATION)

    @cached_property
    def _foundations_of(self) -> dict[str, list[str]]:
        return {
            suit: [n for n, to in self.foundations.items() if to.suit == suit] for suit in SUITS
        }

    def _only_foundation_for(self, position: Position, card: Card) -> str:
        takers = [n for n, to in self.foundations.items() if card.face in to.wants(position, n)]
        if not takers:
            raise IllegalMove(_("No foundation needs the {card} now.", card=card))
        if len(takers) > 1:
            moves = one_of(str(Transfer(card, name)) for name in takers)
            raise IllegalMove(
                _(
                    "More than one foundation takes the {card}. Write {moves}.",
                    card=card,
                    moves=moves,
                )
            )
        return takers[0]

    # Listing and making legal moves, from the same pile rules.

    def plays(self, position: Position) -> list[Play]:
        """Every legal move, in an order that depends on visible cards alone."""
        if self.is_over(position):
            return []
        return self.card_plays(position, self.sources) + self.stock_plays(position)

    def legal_moves(self, position: Position) -> list[Move]:
        return [play.move for play in self.plays(position)]

    def stock_plays(self, position: Position) -> list[Play]:
        turns = (self.stock.draw(position), self.stock.redeal(position))
        return [t for t in turns if not isinstance(t, str) and not self.veto(position, t)]

    def card_plays(
        self, position: Position, sources: Collection[str], targets: Collection[str] | None = None
    ) -> list[Play]:
        """The legal moves of cards from these piles (to those piles)."""
        movable: list[tuple[Card, str, int]] = []
        piles, rules = position.piles, self.sources
        for source in sources:
            if cards := piles[source].cards:
                for count in range(1, rules[source].reach(position, source) + 1):
                    movable.append((cards[-count], source, count))
        targets = self.targets if targets is None else targets
        plays = self._plays_of(position, movable, targets)
        if self.table.pairs and DISCARD in targets:
            plays += self._pair_plays(position, self.table.pairs, sources)
        return plays

    def _pair_plays(self, position: Position, rule: Pairs, sources: Collection[str]) -> list[Play]:
        """Those with at least one card from these piles."""
        free = {
            position.piles[name].cards[-1]: name
            for name, source in self.sources.items()
            if source.reach(position, name)
        }
        plays = (
            Play(Pair(high, low), (Shift(free[high], DISCARD), Shift(free[low], DISCARD)))
            for high in free
            for low in free
            if high.rank > low.rank and low.face in rule.partners(high)
            if free[high] in sources or free[low] in sources
        )
        return [play for play in plays if not self.veto(position, play)]

    def home_plays(self, position: Position) -> list[Play]:
        """The legal moves to the foundations. Quick, as only top cards can go there."""
        piles = position.piles
        tops = [(cards[-1], name, 1) for name in self.sources if (cards := piles[name].cards)]
        return [
            play
            for play in self._plays_of(position, tops, self.foundations)
            if self.sources[source := play.shifts[0].source].reach(position, source)
        ]

    def _plays_of(
        self, position: Position, movable: list[tuple[Card, str, int]], targets: Collection[str]
    ) -> list[Play]:
        lifted = {card.face for card, _, _ in movable}
        plays = []
        for name in targets:
            target = self.targets[name]
            wanted = target.wants(position, name)
            if wanted.isdisjoint(lifted):
                continue
            called = self.written(name)
            has_rival = self.table.pack.has_twins and called == ANY_FOUNDATION
            for card, source, count in movable:
                if card.face not in wanted or source == name:
                    continue
                if count > 1 and count > target.capacity(position, name):
                    continue
                if has_rival and (
                    source in self.foundations or self.foundation_for(position, card) != name
                ):
                    continue
                play = _transfer(card, source, name, called, count)
                if not self.veto(position, play):
                    plays.append(play)
        return plays

    def carry_out(self, position: Position, play: Play) -> Position:
        """The position after a play that `check` or `plays` gave for this position."""
        piles = consequences.shifted(position.piles, play.shifts, turn_up=True)
        after = Position(piles, *position[1:])
        if play.move is Turn.REDEAL:
            after = after._replace(redeals=position.redeals + 1)
        return self.follow_up(position, play, after)

    # Facts that follow from the above.

    @cached_property
    def is_declared(self) -> bool:
        """Whether `table` says all about which moves are legal, what they do, and what wins."""
        return all(getattr(type(self), hook) is getattr(Game, hook) for hook in _RULE_HOOKS)

    @property
    def has_pairs(self) -> bool:
        return self.table.pairs is not None

    @cached_property
    def pile_names(self) -> tuple[str, ...]:
        return tuple(self.deal(self.table.pack.cards).piles)

    @cached_property
    def roles(self) -> dict[str, Role]:
        return {name: role_of(name) for name in self.pile_names}

    @cached_property
    def foundations(self) -> dict[str, Foundation]:
        """Those that are built on, card by card."""
        return {name: rule for name, rule in self.targets.items() if isinstance(rule, Foundation)}

    @cached_property
    def builds_whole_suits(self) -> bool:
        """Whether there are foundations, and each takes a whole suit from the base rank up."""
        rules = self.foundations.values()
        return bool(rules) and all(rule.suit and rule.size == 13 for rule in rules)

    @cached_property
    def named_options(self) -> dict[str, str]:
        """The options as they are stored and written: a new one at its default is left out."""
        return {
            option.name: self.options[option.name]
            for option in self.known_options
            if option.always_named or self.options[option.name] != option.default
        }

    @cached_property
    def changed_options(self) -> dict[str, str]:
        """Those that are not at their defaults."""
        changed = (one.name for one in self.known_options if self.options[one.name] != one.default)
        return {name: self.options[name] for name in changed}

    @cached_property
    def board_name(self) -> str:
        always = {option.name for option in self.known_options if option.always_named}
        words = (v if name in always else f"{name}={v}" for name, v in self.named_options.items())
        return " ".join([self.id, *words])

    def home_count(self, position: Position) -> int:
        return position.size(*self.table.names(Role.FOUNDATION))

    def is_over(self, position: Position) -> bool:
        return self.is_won(position) or self.is_lost(position)

    def key(self, position: Position) -> Hashable:
        """Equal for positions that offer the same play from here on, whatever their scores."""
        piles = dict(position.piles)
        if self.table.pack.has_twins:
            piles = {name: _faces(pile) for name, pile in piles.items()}
        groups = [tuple(sorted(map(piles.pop, group))) for group in self.interchangeable]
        counts_passes = isinstance(self.stock, ToWaste) and self.stock.passes is not None
        passes = position.redeals if counts_passes else 0
        return (*groups, *piles.values(), passes, *position.shuffles)


# Most legal moves are still legal a move later, and finding one is quicker than making it anew.
@lru_cache(maxsize=4096)
def _transfer(card: Card, source: str, target: str, called: str, count: int) -> Play:
    return Play(Transfer(card, called), (Shift(source, target, count),))


@lru_cache(maxsize=4096)
def _faces(pile: Pile) -> Pile:
    return Pile(tuple([card.face for card in pile.cards]), pile.down)
