"""The rules that are written from a declaration."""

import re
from collections import defaultdict
from dataclasses import dataclass, fields, is_dataclass, replace

import pytest

from app.messages import Message
from app.rules.games import GAMES, every_variant, game_for
from app.rules.piles import Role
from app.rules.stocks import Stock
from app.rules.targets import Space
from app.teaching.rulebook.book import rulebook
from app.teaching.rulebook.rule import Undescribed

UNSAID = {
    # The words of refusals.
    ("Space", "when_full"),
    ("Space", "when_barred"),
    ("Hand", "when_full"),
    ("Hand", "when_barred"),
    # Any card of a shuffled deck is as good as another.
    ("BaseCard", "index"),
    # A function, which the game's `scoring` puts into words.
    ("Hand", "worth"),
    # These are tried part by part.
    ("Table", "piles"),
    ("Table", "deal"),
}


def words(book):
    return " ".join([*book.introduction, book.goal, book.deal, *book.moves])


def redeclared(game, table, **overrides):
    methods = {"declare": lambda self: table, "layouts": lambda self: game.layouts(), **overrides}
    return type("Changed", (type(game),), methods)(game.options)


def parts(value, rebuild=lambda new: new, role=None):
    """Each field of a declaration, with its value and a way to give it another."""
    if is_dataclass(value):
        role = getattr(value, "role", role)
        for field in fields(value):
            old = getattr(value, field.name)

            def change(new, name=field.name):
                return rebuild(replace(value, **{name: new}))

            yield (role, type(value).__name__, field.name), old, change
            yield from parts(old, change, role)
    elif isinstance(value, tuple):
        for at, item in enumerate(value):
            yield from parts(
                item, lambda new, at=at: rebuild((*value[:at], new, *value[at + 1 :])), role
            )


def test_every_variant_has_rules_of_its_own_all_in_messages():
    books = [rulebook(game) for game in every_variant()]
    assert len({(words(book), book.scoring) for book in books}) == len(books)
    for book in books:
        texts = [book.title, book.aim, book.goal, book.deal, *book.introduction, *book.moves]
        assert all(text and isinstance(text, Message) for text in texts), book
        assert max(map(len, book.introduction)) < 220, book
        assert len(book.description) < 220, book


def test_every_game_has_its_own_tagline_and_tips_and_explains_its_options():
    texts = [kind.text for kind in GAMES.values()]
    assert len({text.tagline for text in texts}) == len({text.tips for text in texts}) == len(GAMES)
    for kind in GAMES.values():
        assert list(kind.text.options) == [option.name for option in kind.known_options]


def test_no_part_of_a_declaration_is_passed_over():
    """Given a value that another game has there, a game's text changes or is refused."""
    values = defaultdict(dict)
    for game in every_variant():
        for place, value, _ in parts(game.table):
            values[place[1:]] |= {repr(one): one for one in alternatives(value)}
    passed_over, seen, tried = [], set(), 0
    for game in map(game_for, GAMES):
        for place, old, change in parts(game.table):
            case = (game.table.goal, place, repr(old))
            if place[1:] in UNSAID or case in seen:
                continue
            seen.add(case)
            for new in (new for new in values[place[1:]].values() if differs(new, old)):
                try:
                    changed = redeclared(game, change(new))
                except ValueError:
                    continue
                tried += 1
                if is_passed_over(game, changed) and not is_equivalent(game, changed):
                    passed_over.append(f"{game.id}: {place} = {new!r:.60}")
    assert passed_over == []
    assert tried > 300


def differs(new, old):
    if type(new) is type(old) is Space:
        return (new.size, new.only_from) != (old.size, old.only_from)
    return new != old


def alternatives(value):
    return (False, True) if isinstance(value, bool) else (value,)


def is_equivalent(game, changed):
    """Another way to write the same deal, or a rule for Kings where ranks wrap anyway."""
    if changed.table.deal != game.table.deal:
        return changed.deal(game.table.pack.cards) == game.deal(game.table.pack.cards)
    wastes = [one.targets.get("w") for one in (game, changed)]
    return wastes[0] != wastes[1] and all(getattr(waste, "wraps", False) for waste in wastes)


def is_passed_over(game, changed):
    try:
        return words(rulebook.__wrapped__(changed)) == words(rulebook(game))
    except Undescribed:
        return False


def test_a_new_kind_of_part_and_a_rule_in_code_need_their_sentences():
    @dataclass(frozen=True)
    class Backwards(Stock):
        pass

    @dataclass(frozen=True)
    class RedOnly(Space):
        pass

    game = game_for("freecell")
    cells, *others = game.table.piles
    assert cells.role is Role.CELL
    for changed in (
        redeclared(game, replace(game.table, stock=Backwards())),
        redeclared(game, replace(game.table, piles=(replace(cells, takes=RedOnly()), *others))),
        redeclared(game, game.table, veto=lambda self, position, play: None),
        redeclared(game, game.table, score=lambda self, position: 1),
    ):
        with pytest.raises(Undescribed):
            rulebook(changed)


@pytest.mark.parametrize(
    ("game", "options", "pattern"),
    [
        ("golf", {}, "Nothing goes on a King"),
        ("tripeaks", {"wrap": "no"}, "Only a Queen goes on a King.* rows of 3, 6, 9 and 10 cards"),
        ("klondike", {"draw": "3", "passes": "3"}, "3 cards at a time.* 3 passes"),
        ("pyramid", {"goal": "pyramid", "passes": "1"}, "may stay.*only once.*pyramid of 7 rows"),
        ("canfield", {"start": "all"}, "The other 31 cards are the stock"),
        ("poker", {"scoring": "english"}, "35 points.*no undo.*Flush 5 .*other 27 cards"),
        ("yukon", {}, "get 1, 6, 7, 8, 9, 10 and 11 cards. Only the top 5 cards"),
        ("scorpion", {}, "In the first 4 columns, rows 1, 2 and 3 are face down"),
        ("stonewall", {}, "Rows 1, 3 and 5 are face down"),
        ("easthaven", {}, "enough for 5 deals.*only the first 3 columns"),
        ("fan", {}, "18 piles. Each gets 3 cards, but the last only 1"),
        ("calculation", {}, "In steps of 2: 2, 4, 6, 8, 10, Q, A, 3, 5, 7, 9, J, K"),
    ],
)
def test_the_text_states_the_rules_being_played(game, options, pattern):
    assert re.search(pattern, words(rulebook(game_for(game, options))))
