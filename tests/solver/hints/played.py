"""Games played by following the hints. Several tests look at the same ones."""

from functools import cache

from app.rules.autoplay import Autoplay, run_autoplay
from app.rules.games import every_variant, game_for
from app.rules.games.freecell import FreeCell
from app.rules.games.golf import Golf
from app.rules.games.klondike import Klondike
from app.rules.position import Pile
from app.solver.hints import hint
from app.solver.player.seen import with_other_shuffles


def unknown_game(kind):
    """A game with a rule of its own, which only the plain solver and the plain hints can serve."""
    future = type("Future", (kind,), {"id": "future", "is_lost": lambda game, position: False})
    return future(game_for(kind.id).options)


# Scoring changes no move in Klondike.
VARIANTS = [game for game in every_variant() if game.options.get("scoring") != "vegas"]
EVERY_GAME = [*VARIANTS, *map(unknown_game, (Klondike, Golf, FreeCell))]
SETTINGS = [Autoplay.OFF, Autoplay.SAFE, Autoplay.ACES]


def follow(game, seed, autoplay=Autoplay.OFF, keep_plan=True):
    """The positions met, and the hint given in each. `game.play` refuses an illegal one."""
    line = [run_autoplay(game, game.start(str(seed)), autoplay)[0]]
    hints = []
    while True:
        hints.append(hint(game, line[-200:], hints[-1].plan if hints and keep_plan else ()))
        if (move := hints[-1].move) is None:
            return line, hints
        line.append(run_autoplay(game, game.play(line[-1], move), autoplay)[0])
        assert len(line) < 1000, "the hints do not end"


@cache
def followed(game, autoplay):
    return follow(game, 1 + EVERY_GAME.index(game) + 100 * SETTINGS.index(autoplay), autoplay)


def with_other_unseen_cards(game, line, chance):
    """The same line of play in a deal that differs only in what has not been seen by its end."""
    last = line[-1]
    hidden = {
        card
        for name, mask in last.unseen().items()
        for index, card in enumerate(last.piles[name].cards)
        if mask >> index & 1
    }
    dealt = {card for pile in last.piles.values() for card in pile.cards}
    unseen = [card for card in game.table.pack.cards if card in hidden or card not in dealt]
    swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    coming = with_other_shuffles(last, chance, game.table.pack).shuffles
    return [
        position._replace(
            shuffles=(*position.shuffles[: len(position.shuffles) - len(coming)], *coming)
        ).with_piles(
            {
                name: Pile(tuple(swap.get(card, card) for card in cards), down)
                for name, (cards, down) in position.piles.items()
            }
        )
        for position in line
    ]
