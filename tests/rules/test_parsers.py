"""Whatever the text, a parser gives a value or a one-line RulesError."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.rules.cards import DECK
from app.rules.errors import MalformedMove, MalformedSeed, RulesError
from app.rules.games import GAMES
from app.rules.moves import parse_action, parse_move
from app.rules.record import MAX_RECORD_BYTES, read_record, write_record
from app.rules.seeds import deck_of, parse_seed

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

PIECES = [*DECK[::5], *"-+*#:=,;. \n\r\t♥️²٣ßİ\0\ud800", "10", "f", "t1", "t99", "c1", "x", "w"]
PIECES += ["draw", "redeal", "undo", "redo", "resign", "finish", "617", "ab" * 16, "draw=3"]
PIECES += ["Game:", "Seed:", "Options:", "Rules:", "Moves:"]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
moves = st.builds(
    "{}{}{}{}".format,
    st.sampled_from(DECK),
    st.sampled_from("--+"),
    st.sampled_from(["f", "t1", "t2", "c1", "r1", "s", "w", "x", "6S"]),
    st.sampled_from(["", "*"]),
)
words = st.sampled_from(["draw", "draw", "draw*", "undo", "redo", "redeal"]) | moves | texts
records = st.builds(
    "{}\nGame: {}\nSeed: {}\n{}".format,
    st.just("") | texts,
    st.sampled_from(list(GAMES)),
    st.integers(0, 2**31),
    st.lists(words, max_size=6).map(" ".join),
)
decks = st.lists(st.sampled_from(DECK), max_size=54) | st.permutations(DECK)


def outcome(parse, text):
    """The value, or None after a well-formed refusal."""
    try:
        return parse(text)
    except RulesError as error:
        message = str(error)
    assert message.isprintable()
    # The longest lists every game.
    assert len(message) < len(", ".join(GAMES)) + 150
    return None


@seeded
@given(words)
def test_fuzzed_moves(text):
    action = outcome(parse_action, text)
    assert action is None or parse_action(str(action)) == action


@seeded
@given(texts | st.integers().map(str) | decks.map(" ".join))
def test_fuzzed_seeds(text):
    if seed := outcome(parse_seed, text):
        assert parse_seed(seed) == seed
        assert sorted(deck_of(seed)) == sorted(DECK)


@seeded
@given(records | texts)
def test_fuzzed_records(data):
    if record := outcome(read_record, data):
        assert read_record(write_record(record.history.game, record.seed, record.log)) == record


# A parser that took quadratic time over any of these would run for minutes.
@pytest.mark.parametrize(
    "unit", ["\r", "\u0301\u0316", " ", "a", "1", "a:\n", "-", "7H ", "\ufdfa", "seed:"], ids=ascii
)
def test_long_hostile_text_is_refused(unit):
    text = "?" + unit * (MAX_RECORD_BYTES // len(unit.encode()) - 40) + "?"
    assert outcome(parse_action, text) is None
    assert outcome(parse_seed, text) is None
    assert outcome(read_record, text) is None
    assert outcome(read_record, "Game: golf\nSeed: 1\n" + text) is None


@pytest.mark.parametrize(
    ("typed", "move"),
    [("10h-T3", "TH-t3"), (" 7♥\ufe0f - f ", "7H-f"), ("6s+7h", "7H+6S"), ("ＤＲＡＷ", "draw")],
)
def test_moves_as_typed(typed, move):
    assert str(parse_move(typed)) == move


@pytest.mark.parametrize(
    "text", ["", "7H", "7H-", "1H-f", "7H-t0", "7H-t", "7H+t1", "undo", "##-f"]
)
def test_what_is_no_move(text):
    with pytest.raises(MalformedMove, match="is not a move"):
        parse_move(text)


def test_a_move_can_name_its_foundation():
    assert str(parse_move("7h-F3")) == "7H-f3"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((text, "is not a seed") for text in ("", "0", "-1", "8589934592", "1.5", "٣", "xab")),
        *((text, "is not a seed") for text in ("1,2", "11,98", "1.000", "0,617", "6 17", "1\n234")),
        ("9" * 5000, "is not a seed"),
        (" ".join(DECK[1:]), "has 51 cards"),
        (" ".join((*DECK, "7H")), "has 7H too often"),
        (" ".join((*DECK[1:], "1X")), '"1X" in the seed is not a card'),
    ],
    ids=lambda text: text[-12:],
)
def test_what_is_no_seed(text, words):
    with pytest.raises(MalformedSeed, match=words):
        parse_seed(text)


def test_the_largest_number_is_a_seed():
    assert parse_seed("8589934591") == "8589934591"


@pytest.mark.parametrize(
    ("number", "forms"),
    [
        ("617", ["#617", "# 617", "ms617", "MS 617", "Game #617", "No. 617", "＃６１７"]),
        ("11982", ["11,982", "11 982", "11\u202f982", "11’982", "#11,982"]),
        ("1000000", ["1,000,000", "1.000.000", "1 000 000"]),
    ],
)
def test_numbers_as_people_write_them(number, forms):
    assert {parse_seed(form) for form in forms} == {number}


@pytest.mark.parametrize(
    ("number", "start"),
    [("2147483648", "QH QC 2H 6S"), ("4294967296", "TS 5S 2S TD"), ("8589934591", "TC 2S JS 5S")],
)
def test_freecell_pro_numbers(number, start):
    assert " ".join(deck_of(number)[:4]) == start


@pytest.mark.parametrize("between", ["\n", "\r\n", ", "])
def test_a_deck_may_be_wrapped_but_columns_are_no_deck(between):
    deck = deck_of("781948")
    for width in (1, 8, 13, 27):
        rows = (" ".join(deck[i : i + width]) for i in range(0, 52, width))
        assert deck_of(between.join(rows)) == deck
    with pytest.raises(MalformedSeed, match="like a board's columns"):
        deck_of(between.join(" ".join(deck[i::8]) for i in range(8)))
