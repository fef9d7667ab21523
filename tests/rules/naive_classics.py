"""Double Klondike and the games that came with it, written again plainly, as in naive.py."""

from hashlib import sha256

from tests.rules.naive import RANKS, in_suit, rank, shuffled

ANY = RANKS
# The cards of each column, how it builds, and the ranks that fill a space.
CLASSICS = {
    "double-klondike": (range(1, 10), "colour", "K"),
    "westcliff": ([3] * 10, "colour", ANY),
    "gypsy": ([3] * 8, "colour", ANY),
    "king-albert": (range(1, 10), "colour", ANY),
    "forty-and-eight": ([4] * 8, "suit", ANY),
    "josephine": ([4] * 10, "suit", ANY),
    "bakers-dozen": ([4] * 13, "any", ""),
    "streets-and-alleys": ([7] * 4 + [6] * 4, "any", ANY),
    "penguin": ([7] * 7, "suit", None),
    "fan": ([0] * 18, "suit", "K"),
    "la-belle-lucie": ([0] * 18, "suit", ""),
    "mrs-mop": ([8] * 13, "any", ANY),
    "wasp": ([7] * 7, "suit", ANY),
    "calculation": ([0] * 4, None, ""),
    "gaps": ([1] * 52, None, ""),
}
TWO_PACKS = ("double-klondike", "gypsy", "forty-and-eight", "josephine", "mrs-mop")
PASSES = {"double-klondike": 10**6, "westcliff": 1, "forty-and-eight": 2, "josephine": 1}
COME_BACK = ("double-klondike", "gypsy", "king-albert")
BY_FREE_SPACE = ("king-albert", "forty-and-eight", "streets-and-alleys")
ONE_BY_ONE = ("bakers-dozen", "fan", "la-belle-lucie", "calculation", "gaps")


def taken(deck, is_wanted):
    found = [card for card in deck if is_wanted(card)]
    deck[:] = [card for card in deck if card not in found]
    return found


class NaiveClassic:
    def __init__(self, game, options, seed):
        self.game, self.seed, self.draws = game, seed, int(options.get("draw", 1))
        self.made, self.redeals, self.base = 0, 0, 1
        sizes, self.building, self.fillers = CLASSICS[game]
        copies = "12" if game in TWO_PACKS else [""]
        deck = shuffled([r + s + n for n in copies for r in RANKS for s in "CDHS"], seed)
        self.columns = [f"t{n + 1}" for n in range(len(sizes))]
        homes = 0 if game in ("wasp", "gaps") else len(deck) // 13
        self.homes = [f"f{n + 1}" for n in range(homes)]
        self.piles = piles = {name: [] for name in self.columns + self.homes}
        if game == "penguin":
            beak = deck[0]
            self.base, self.fillers = rank(beak), RANKS[rank(beak) - 2]
            for card in taken(deck, lambda card: card[0] == beak[0] and card != beak):
                piles[self.homes["CDHS".index(card[1])]].append(card)
            piles |= {f"c{n + 1}": [] for n in range(7)}
        if game == "calculation":
            for name, wanted in zip(self.homes, "A234", strict=True):
                piles[name].append(deck.pop([card[0] for card in deck].index(wanted)))
        aces = [card for card in deck if card[0] == "A"]
        for row in range(9):
            for at, size in enumerate(sizes):
                if row < size:
                    hides = game in ("double-klondike", "westcliff", "gypsy") and row < size - 1
                    hides |= game == "wasp" and row < 3 and at < 4
                    piles[self.columns[at]].append("#" * hides + deck.pop(0))
        for pile in map(piles.get, self.columns):
            if game == "bakers-dozen":
                pile[:0] = taken(pile, lambda card: card[0] == "K")
            if game == "gaps":
                taken(pile, aces.__contains__)
                piles["x"] = aces
        if game in ("fan", "la-belle-lucie"):
            self.deal_fans(deck)
        elif game == "king-albert":
            piles |= {f"r{n + 1}": [card] for n, card in enumerate(deck)}
        elif deck:
            piles["s"] = [f"#{card}" for card in reversed(deck)]
        if game in PASSES:
            piles["w"] = []
        self.turn_up()

    def deal_fans(self, cards):
        for at, name in enumerate(self.columns):
            self.piles[name] = cards[3 * at : 3 * at + 3]

    def turn_up(self):
        for pile in map(self.piles.get, self.columns + ["s"] * (self.game == "calculation")):
            if pile:
                pile[-1] = pile[-1].lstrip("#")

    def shown(self):
        return {n: ["##" if c[0] == "#" else c for c in pile] for n, pile in self.piles.items()}

    def ordered(self):
        """For each row of Gaps."""
        counts = []
        for row in range(4):
            cards = [self.piles[name] for name in self.columns[13 * row :][:13]]
            suits = ([[r + suit] for r in RANKS[1:]] for suit in "CDHS")
            counts.append(max(n for run in suits for n in range(13) if cards[:n] == run[:n]))
        return counts

    def score(self):
        home = sum(len(self.piles[name]) for name in self.homes)
        if self.game == "wasp":
            columns = [self.piles[name] for name in self.columns if self.piles[name]]
            return sum((pile[0][0] == "K") + sum(map(in_suit, pile, pile[1:])) for pile in columns)
        if self.game == "mrs-mop":
            return max(0, 500 - self.made + home // 13 * 100)
        return sum(self.ordered()) if self.game == "gaps" else home

    def won(self):
        if self.game in ("wasp", "gaps"):
            return self.score() == (52 if self.game == "wasp" else 48)
        return all(len(self.piles[name]) == 13 for name in self.homes)

    def builds(self, under, card):
        if (rank(under) - rank(card)) % 13 != 1 or rank(under) == self.base:
            return False
        colours_differ = (under[1] in "DH") != (card[1] in "DH")
        return {"colour": colours_differ, "suit": under[1] == card[1], "any": True}[self.building]

    def lifts(self, name, cards):
        if len(cards) == 1:
            return name != "x" and (name[0] != "f" or self.game in COME_BACK)
        if name[0] != "t" or self.game in ONE_BY_ONE:
            return False
        holds = in_suit if self.game == "mrs-mop" else self.builds
        return self.game == "wasp" or all(map(holds, cards, cards[1:]))

    def home_for(self, card):
        for at, name in enumerate(self.homes):
            is_its_suit = card[1] == "CDHS"[at * 4 // len(self.homes)]
            if is_its_suit and len(self.piles[name]) == (rank(card) - self.base) % 13:
                return name
        return None

    def places(self, source, cards):
        card, piles = cards[0], self.piles
        spaces = [name for name in self.columns if not piles[name]]
        if self.game == "calculation":
            return self.columns * (source == "s") + [
                name
                for step, name in enumerate(self.homes, start=1)
                if len(piles[name]) < 13 and (step * (len(piles[name]) + 1) - rank(card)) % 13 == 0
            ]
        if self.game == "gaps":
            before = RANKS[rank(card) - 2] + card[1]
            return [
                f"t{at + 1}"
                for at in map(self.columns.index, spaces)
                if (piles[f"t{at}"] == [before] if at % 13 else card[0] == "2")
            ]
        found = []
        for name in self.columns:
            fits = self.builds(piles[name][-1], card) if piles[name] else card[0] in self.fillers
            room = 2 ** len({*spaces} - {name}) if self.game in BY_FREE_SPACE else 104
            found += [name] * (fits and name != source and len(cards) <= room)
        if len(cards) == 1:
            found += [name for name in piles if name[0] == "c" and not piles[name]]
            may_go_up = self.game != "mrs-mop" and source[0] != "f"
            found += ["f"] * (may_go_up and bool(self.home_for(card)))
        return found

    def legal(self):
        moves = set()
        for name, pile in self.piles.items():
            for index, card in enumerate(pile):
                if card[0] != "#" and self.lifts(name, pile[index:]):
                    moves |= {f"{card}-{place}" for place in self.places(name, pile[index:])}
        if self.piles.get("s"):
            moves |= {"draw"} if self.game != "calculation" else set()
        elif self.piles.get("w") and self.redeals + 1 < PASSES[self.game]:
            moves.add("redeal")
        if self.game in ("la-belle-lucie", "gaps") and self.redeals < 2:
            moves.add("redeal")
        return set() if self.won() else moves

    def redeal(self):
        piles = self.piles
        self.redeals += 1
        if "w" in piles:
            piles["s"], piles["w"] = [f"#{card}" for card in reversed(piles["w"])], []
            return
        loose = [self.columns]
        if self.game == "gaps":
            loose = [self.columns[13 * r + n : 13 * r + 13] for r, n in enumerate(self.ordered())]
        cards = [card for names in loose for name in names for card in piles[name]]
        cards.sort(key=lambda card: sha256(f"{self.seed}:{self.redeals}:{card}".encode()).digest())
        if self.game == "la-belle-lucie":
            self.deal_fans(cards)
            return
        for gap, *others in loose:
            piles |= {gap: []} | {name: [cards.pop(0)] for name in others}

    def play(self, move):
        piles = self.piles
        self.made += 1
        if move == "redeal":
            self.redeal()
        elif move == "draw":
            for name in (["w"] * self.draws if "w" in piles else self.columns)[: len(piles["s"])]:
                piles[name].append(piles["s"].pop()[1:])
        else:
            card, target = move.split("-")
            pile = next(pile for pile in piles.values() if card in pile)
            index = pile.index(card)
            piles[self.home_for(card) if target == "f" else target] += pile[index:]
            del pile[index:]
        for pile in map(piles.get, self.columns * (self.game == "mrs-mop")):
            run = pile[-13:]
            if len(run) == 13 and all(map(in_suit, run, run[1:])):
                piles[next(name for name in self.homes if not piles[name])] = run
                del pile[-13:]
        self.turn_up()
