"""Random positions a few cards from the end, and brute force to judge them by."""

from app.rules.position import Pile
from tests.rules.tables import table


def endgame(name, chance, cards_left):
    """For foundations of whole suits. The cards lie in few piles, so that some games are lost."""
    history = table(name)
    game, pack = history.game, history.game.table.pack
    home = dict.fromkeys(game.foundations, 13)
    for pile in chance.sample([*home] * 6, cards_left):
        home[pile] -= 1
    suits = sorted(pack.cards, key=lambda card: (card.suit, card[2:]))
    piles = {pile: Pile(tuple(suits[13 * at :][: home[pile]])) for at, pile in enumerate(home)}
    places = ["t1", "t1", "t2", *(pile for pile in ("s", "s", "w") if pile in game.pile_names)]
    if game.id == "canfield":
        places = ["r1", "r1", "s", "s", "w"]
    left = [card for card in pack.cards if all(card not in up.cards for up in piles.values())]
    chance.shuffle(left)
    laid = {f"t{n}": [left.pop()] for n in range(1, 5)} if game.id == "canfield" else {}
    for card in left:
        laid.setdefault(chance.choice(places), []).append(card)
    for pile, cards in laid.items():
        if pile == "s":
            piles[pile] = Pile.face_down(cards)
        elif game.id == "stonewall":
            piles[pile] = Pile(tuple(cards), down=1).top_turned_up()
        elif pile != "w" and game.id in ("klondike", "canfield", "double-klondike", "westcliff"):
            piles[pile] = Pile.face_down(cards).top_turned_up()
        else:
            piles[pile] = Pile(tuple(cards))
    return history.position.with_piles(piles)


def can_reach(game, start, is_goal, limit=400):
    """Whether legal moves lead to a goal; None where there are too many positions to tell."""
    seen, stack = {game.key(start)}, [start]
    for _ in range(limit):
        if not stack:
            return False
        position = stack.pop()
        if is_goal(position):
            return True
        following = [game.carry_out(position, play) for play in game.plays(position)]
        for after in sorted(following, key=game.home_count):
            if (key := game.key(after)) not in seen:
                seen.add(key)
                stack.append(after)
    return None
