"""Boards as they come out of forums, terminals and other programs."""

import re

import pytest

from app.formats.deals import read_deal
from app.formats.records import WhichGame, read_any_record, read_position
from app.formats.text_board import write_board
from app.rules.errors import RulesError
from app.rules.games import game_for
from tests.formats.writing import as_rows, faces, played, sample

FREECELL, KLONDIKE, GOLF = map(game_for, ("freecell", "klondike", "golf"))
POST, TABLE = sample("forum-post.txt"), sample("markdown-table.txt")
ROWS = re.search(r"(?s)JD.*6H\n", POST)[0]
COLUMNS = re.sub(r"F.*\n|: ", "", write_board(FREECELL, FREECELL.start("1")))
CASCADES = "".join(f"Cascade {n}: {line}\n" for n, line in enumerate(COLUMNS.splitlines(), 1))
SIGNATURE = "\nAs ever, I can't finish it.\n-- \nBob <js@example.com>, 2030-01-05 12:45\n"
DEALS = {
    "forum post": ("freecell", "1", POST),
    "under another number": ("freecell", "1", "Game #2\n" + ROWS),
    "under Game: and a number": ("freecell", "1", "Game: #1\n" + ROWS),
    "under its seed": ("freecell", "1", "Seed: 1\n" + ROWS),
    "under a title with a card": ("freecell", "1", "Stuck with 7H and 8S\n====\n" + COLUMNS),
    "under figures": ("freecell", "1", "??\nMoves: 0\nScore = 12\n0 1 2 3 4 5 6 7\n" + ROWS),
    "under its variant": ("klondike", "28", "Draw 3\n" + sample("talon-arrows.board")),
    "signed": ("freecell", "1", COLUMNS + SIGNATURE),
    "tags on its lines": ("freecell", "1", f"[code]{ROWS.strip()}[/code]"),
    "coloured": ("freecell", "1", re.sub(r"\w[DH]", "\x1b[1;31m\\g<0>\x1b[0m", ROWS)),
    "cascades": ("freecell", "1", "Free cells: empty\nFoundations: none\n" + CASCADES),
    "markdown": ("freecell", "1", TABLE),
    "suit first": ("freecell", "1", re.sub(r"(\w+)([♣♦♥♠])", r"\2\1", TABLE)),
    **{
        name: ("klondike", "28", sample(name))
        for name in (
            "foundation-key.json",
            "numbered-piles.board",
            "talon-arrows.board",
            "lettered-piles.board",
        )
    },
    "json and thanks": ("klondike", "28", f"Hello\n{sample('foundation-key.json')}\nThanks"),
    "a count below": (
        "klondike",
        "28",
        sample("numbered-piles.board") + "Minimum Moves Needed: 80",
    ),
    "letters closed up": (
        "klondike",
        "28",
        re.sub(r"\s*\n\s*", "\n", sample("lettered-piles.board")),
    ),
    "pyramid": ("pyramid", "3", sample("pyramid-bare-stock.txt")),
    "tripeaks": ("tripeaks", "2", sample("tripeaks-bare-stock.txt")),
    "waste last": ("tripeaks", "2", sample("tripeaks-bare-stock.txt").replace("\n6s", "") + "6s"),
}


def refusal(read, *arguments):
    with pytest.raises(RulesError) as caught:
        read(*arguments)
    return str(caught.value)


def moves(record):
    return " ".join(map(str, record.log)).strip()


def after(text):
    return read_any_record("Game: freecell\nSeed: 1\n" + text).history.position


@pytest.mark.parametrize("form", DEALS)
def test_the_lobby_the_solver_and_import_read_the_same_deal(form):
    name, number, text = DEALS[form]
    game = game_for(name)
    start = game.start(number)
    assert game.start(read_deal(game, text)) == start
    assert read_position(game, text).position == start
    assert read_any_record(f"Game: {name}\n{text}").history.position == start


def test_moves_are_read_between_a_board_and_its_thanks():
    text = POST.replace("[/code]", "[/code]\nI began like this:\n6a 6b") + SIGNATURE
    assert moves(read_position(FREECELL, text).record) == "3D-c1 2C-c2 AC-f* 2C-f* AS-f*"
    assert "use Import" in refusal(read_deal, FREECELL, text)
    assert moves(read_position(FREECELL, "Game #1\n6a 6b").record).startswith("3D-c1 2C-c2")


@pytest.mark.parametrize(
    "line",
    [
        "Then I moved the 7H, and got stuck",
        "and after that 6a or so",
        "3X-c1",
        "3D to c1",
        "resing",
        "69",
        "Draw 3",
        "Move the first card to a cell",
        "Optoins: cells=2",
        "played with cells=2",
        "7H",
    ],
)
def test_a_line_that_could_hold_cards_moves_or_rules_is_never_passed_over(line):
    for text in (f"{COLUMNS}{line}\nThanks", f"{POST}{line}"):
        refusal(read_deal, FREECELL, text)
        refusal(read_position, FREECELL, text)


GOLF_TOP, HOLE_TOP = sample("golf-top-only.board"), sample("hole-top-only.board")
WORDS = sample("moves-in-words.txt")
WRONG = [
    ("spider", sample("spider-unknown-cards.board"), 'Column 1: "?" does not say which card it is'),
    ("klondike", re.sub(r'"\w+s"', '"??"', sample("foundation-key.json")), "must be named"),
    ("golf", re.sub("Talon.*", "Stock: 10 cards", GOLF_TOP), "only counts its cards"),
    ("freecell", COLUMNS.replace("JD KD 2S 4C 3S", "JD KD 2Z 4Z 3Z 0"), 'Column 1: "2Z"'),
    ("freecell", COLUMNS.replace("9H 9S 9D TS 4S 8D 2H", "nine of what"), 'Column 3: "nine"'),
    ("freecell", COLUMNS.replace("5H 3H 3C 7S 7D", "5 H 3 H 3 C 7S 7 D"), 'Column 8: "5"'),
    ("freecell", COLUMNS.replace("5H 3H 3C 7S 7D ", "5H3H3C7S7D"), 'Column 8: "5H3H3C7S7DTC"'),
    ("freecell", CASCADES.replace("5H 3H 3C 7S 7D TC", "lost it"), 'Column 8: "lost"'),
    ("freecell", ROWS.replace("KS", "KZ"), 'Row 3: "KZ"'),
    ("freecell", COLUMNS + "What about the 7H then?", 'Line 9: "What about the 7H then?" could'),
    ("freecell", "\ufeff \r\n", "is empty"),
    ("freecell", "Seed: 2\n" + ROWS, "Line 2: The moves do not lead from the deal to this board"),
    ("freecell", WORDS.replace("stack 0", "stack 1"), "Line 19: The moves do not lead"),
    ("freecell", re.sub("Move.*", "", WORDS), "Line 19: The moves do not lead"),
    ("freecell", WORDS.replace("freecell 0", "frecell 0"), "In words, moves look like"),
    ("golf", GOLF_TOP.partition("\n")[2], "Missing: "),
    ("golf", sample("golf.board").replace(" KS", ""), "Missing: KS."),
    ("black-hole", re.sub("7H|8S", "", sample("pysol-black-hole.board")), "Missing: 7H and 8S"),
    ("golf", re.sub(" 2S| 3C", "", sample("golf.board")), "Missing: 2S and 3C"),
    ("tripeaks", sample("tripeaks-bare-stock.txt").replace("6s\n", "6s "), "a line of its own"),
    ("klondike", sample("talon-arrows.board").replace("==> AC", "AC ==>"), '"==>"'),
    ("freecell", "FC: 2H\n" + ROWS.replace(" 2H", ""), "put the column numbers in a line above"),
]


@pytest.mark.parametrize(("name", "text", "cause"), WRONG, ids=range(len(WRONG)))
def test_a_refusal_names_the_real_cause(name, text, cause):
    assert cause in refusal(read_position, game_for(name), text)


def test_the_lobby_refuses_a_deal_of_another_game():
    assert "a deal of bakers-game" in refusal(read_deal, FREECELL, "Game: bakers-game\n" + ROWS)


@pytest.mark.parametrize("name", ["freecell", "klondike", "eight-off"])
def test_aligned_rows_in_mid_play_need_no_column_numbers(name):
    game, read = game_for(name), 0
    for seed in range(1, 26):
        position = played(game, seed, 1 + 3 * seed)
        rows = re.sub(r"\n1 .*", "", as_rows(game, position))
        try:
            found = read_position(game, rows).position
        except RulesError:
            continue
        assert faces(found) == faces(position), rows
        read += 1
    assert read >= 23


def test_holes_in_rows_are_spaces_or_empty_cells():
    position = after("3D-c1 2C-c2 AC-f")
    top = "Freecells: 3D 2C\nFoundations: C-A\n"
    rows = re.sub("3D|2C|AC", "  ", ROWS)
    table = re.sub("3♦|2♣|A♣", "", TABLE)
    sheet = re.sub(r"(?m)^\||\|$", "", table.split("\n", 2)[2])
    for text in (rows, table, *(sheet.replace("|", mark) for mark in ",;\t")):
        assert read_position(FREECELL, top + text).position == position, text


@pytest.mark.parametrize(
    ("name", "text", "top"), [("golf", GOLF_TOP, "5C"), ("black-hole", HOLE_TOP, "6D")]
)
def test_cards_that_are_not_listed_lie_under_the_wastes_top(name, text, top):
    position = read_position(game_for(name), text).position
    listed = len(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))
    assert (position.top("w"), position.size("w")) == (top, 52 - listed + 1)


@pytest.mark.parametrize("name", ["golf", "black-hole", "tripeaks"])
def test_any_position_is_read_with_only_the_wastes_top(name):
    game = game_for(name)
    for seed in range(1, 16):
        position = played(game, seed, 2 + 3 * seed)
        text = re.sub(r"Waste:.* ", "Waste: ", write_board(game, position))
        read = read_position(game, text).position
        assert game.legal_moves(read) == game.legal_moves(position)
        assert read.size("w") == position.size("w")


def test_spider_typed_in_mid_play():
    position = read_position(game_for("spider"), sample("spider-typed.board")).position
    assert [position.size(f"t{n + 1}") for n in range(10)] == [0, 1, 5, 0, 1, 9, 1, 2, 4, 3]


def test_klondikes_prints_in_mid_play():
    record = "Game: klondike\nSeed: 28\nAD-f 2H-t7 draw AC-f draw draw draw"
    lettered = """
  A        B  C  D  E
 TD       AC AD
  F  G  H  I  J  K  L
+7H JS 4S 7C KD 9S 9C
   +5H 8S QD JH 5S 2S
      +8D+6H 7D 8C QC
            +TC AH KH
                4D QH
               +JC 5C
                  +3C
                  +2H

 9D 2C 7S TH 9H 6S JD
 AS 6D 6C 4C 8H TS 5D
 2D 3H KS KC QS 3D
+4H+3S
"""
    numbered = sample("numbered-piles.board")
    for old, new in {
        "AD -": "",
        "2H -": "",
        "3C": "2H 3C",
        "AC 3S 4H TD": "",
        " 0:": " 0: TD 4H 3S",
        " 9:": " 9: AC",
        "10:": "10: AD",
    }.items():
        numbered = numbered.replace(old, new)
    for text in (lettered, numbered):
        assert faces(read_position(KLONDIKE, text).position) == faces(
            read_any_record(record).history.position
        )


def test_fc_solves_words_and_its_notation_for_more_columns():
    assert moves(read_any_record(WORDS, "freecell")) == "JS-c1"
    assert moves(read_any_record(sample("seahaven-standard.txt"))) == "3H-c3 AD-c4"
    assert moves(read_any_record("Game: seahaven\nSeed: 2\n10c")) == "5S-c3"
    assert moves(read_any_record("Game: eight-off\nSeed: 2\n1k ah")) == "3H-c8 AS-f"


def fitting(text):
    try:
        return read_any_record(text).history.game.id
    except WhichGame as doubt:
        return [game.id for game in doubt.fitting]


def test_a_board_with_no_game_line_is_never_taken_for_one_of_two_games():
    pyramid, yukon = sample("pyramid-bare-stock.txt"), sample("pysol-yukon.board")
    assert fitting(COLUMNS) == fitting(POST) == fitting(WORDS) == ["freecell", "bakers-game"]
    assert fitting(yukon) == ["yukon", "russian"]
    assert fitting(sample("talon-arrows.board")) == ["klondike", "spiderette"]
    assert fitting(pyramid.replace("Ac ", "Talon: Ac ")) == ["klondike", "pyramid", "spiderette"]
    assert fitting(re.sub("(?m)^ +", "", pyramid)) == fitting(sample("autoplay.seed")) == []
    assert fitting(pyramid) == "pyramid"
    assert fitting(sample("golf.board")) == "golf"
    assert fitting(sample("digits.deck")) == "klondike"
    assert read_any_record(yukon, "russian").history.game.id == "russian"
    spider = game_for("spider", {"suits": "2"})
    assert read_any_record(write_board(spider, spider.start("1"))).history.game is spider


@pytest.mark.parametrize("name", ["freecell", "bakers-game", "yukon", "russian"])
def test_its_moves_decide(name):
    game = game_for(name)
    start, move = next(
        (start, move)
        for start in map(game.start, map(str, range(1, 20)))
        for move in game.legal_moves(start)
        if move.target.startswith("t")
    )
    text = f"{write_board(game, start)}{move}"
    assert fitting(text) == name
    assert refusal(read_any_record, f"{text} {move}").startswith(f"As a game of {game.name}: Line")
