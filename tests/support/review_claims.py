"""Reads a review back, and checks each sentence against the position and the line beside it."""

import re
from functools import reduce

from app.coach.lines import line_from
from app.coach.review.findings import Findings
from app.coach.review.presenting import findings_of
from app.rules.autoplay import Autoplay
from app.rules.history import History
from app.rules.moves import Command, Pair, Turn, parse_move
from app.rules.piles import Role
from app.solver.search import solve
from app.teaching.themes import find_theme
from tests.support.claims import is_whole
from tests.support.reviewing import analysed
from tests.support.theme_claims import check_theme

CARD = r"\w+ of (?:clubs|diamonds|hearts|spades)"
NAMED = rf"the ({CARD})(?: in (column|cell) (\d+)| (?:in|on) the (waste|reserve|foundation))?"
PLACES = {
    "a foundation": Role.FOUNDATION,
    "a free cell": Role.CELL,
    "the reserve": Role.RESERVE,
    "the waste": Role.WASTE,
    "the discards": Role.DISCARD,
}
HEADLINES, SENTENCES = {}, {}


def claim(kind, pattern):
    return lambda check: kind.setdefault(pattern, check)


def fits(game, position, card, name, kind, number, role):
    """Whether a reader could take the words for this card."""
    pile = next(pile for pile in position.piles if card in position.piles[pile].cards)
    is_there = pile == f"{'t' if kind == 'column' else 'c'}{number}" if kind else True
    return card.name == name and is_there and (not role or game.roles[pile].value == role)


def could_mean(game, position, words, move):
    if isinstance(move, Turn):
        return words in (("a draw", "a deal") if move is Turn.DRAW else ("a redeal",))
    if isinstance(move, Pair):
        found = re.fullmatch(f"{NAMED} with {NAMED}", words)
        halves = (found.groups()[:4], found.groups()[4:]) if found else ()
        return found and all(fits(game, position, c, *h) for c, h in zip(move, halves, strict=True))
    found = re.fullmatch(f"{NAMED} (?:next to|to|onto) (.+)", words)
    if not (found and fits(game, position, move.card, *found.groups()[:4])):
        return False
    target, place = game.check(position, move).shifts[0].target, found[5]
    host = position.top(target)
    if game.table.rows:
        row, column = divmod(int(target[1:]) - 1, 13)
        left = column and position.top(f"t{int(target[1:]) - 1}")
        return place == (f"the {left.name}" if left else f"row {row + 1}")
    if game.table.names_foundations:
        return place == f"{'foundation' if target[0] == 'f' else 'column'} {target[1:]}"
    if game.roles[target] is not Role.TABLEAU:
        return PLACES.get(place) is game.roles[target]
    if onto := re.fullmatch(NAMED, place):
        return host and fits(game, position, host, *onto.groups())
    spaces = () if host else ("the empty column", "an empty fan", f"empty column {target[1:]}")
    return place in (f"row {target[1:]}", *spaces)


def names_only(game, position, words, move):
    """Whether the words fit this move, and none that leads elsewhere."""
    meant = [m for m in game.legal_moves(position) if could_mean(game, position, words, m)]
    return {game.key(game.play(position, m)) for m in meant} == {
        game.key(game.play(position, move))
    }


class Scene:
    def __init__(self, game, seed, log, found, moment):
        self.game, self.found, self.moment = game, found, moment
        self.history = History.replay(game, seed, log[: moment.version + 1])
        self.position, self.better = self.history.position, parse_move(moment.better.move)
        self.win = moment.continuation.line() if moment.continuation else []
        self.verdicts = [v and v.value for v in found.verdicts[moment.version :]]
        self.chance = found.chances[moment.version]
        self.next = History.replay(game, seed, log[: moment.version + 2])
        entry = log[moment.version + 1] if moment.version + 1 < len(log) else None
        self.played = entry.action if entry and not isinstance(entry.action, Command) else None

    def is_move(self, number):
        return self.played and self.next.moves == int(number)

    def loses(self):
        again = solve(self.game, self.next.position, max_states=20_000, quick=True).verdict
        return self.win and self.verdicts[1] == "unwinnable" and again != "winnable"

    def is_better(self, words):
        return names_only(self.game, self.position, words, self.better)


@claim(HEADLINES, r"Move (\d+) was a mistake, and lost the game")
def lost_by_mistake(scene, number):
    is_so = scene.moment.is_mistake and scene.found.cause == "mistake"
    return scene.is_move(number) and scene.loses() and is_so


@claim(HEADLINES, r"Move (\d+) was a mistake(, but did not lose the game|, in a game .+ lost)?")
def mistake(scene, number, rest):
    expected = ["winnable" if "but" in rest else "unwinnable"] * 2 if rest else None
    is_so = scene.verdicts[:2] == expected if rest else "unknown" in scene.verdicts[:2]
    return scene.is_move(number) and scene.moment.is_mistake and is_so


@claim(HEADLINES, r"Bad luck: move (\d+) lost the game")
def lost_by_luck(scene, number):
    is_luck = scene.position.has_unseen and scene.found.cause == "bad_luck"
    return scene.is_move(number) and scene.loses() and is_luck


@claim(HEADLINES, r"Move (\d+) lost the game, but the hints would have played it too")
def lost_by_hint(scene, number):
    return scene.is_move(number) and scene.loses() and scene.found.cause == "bad_luck"


@claim(HEADLINES, r"Bad luck: autoplay lost the game after move (\d+)")
def lost_by_autoplay(scene, number):
    return scene.is_move(number) and scene.loses()


@claim(HEADLINES, r"This game could still be won(?: before move (\d+))?")
def still_open(scene, number):
    return scene.win and (scene.is_move(number) if number else scene.found.cause == "gave_up")


@claim(SENTENCES, r"A win starts with the same move, but keeps back .+")
def same_move(scene):
    return scene.win[0] == scene.played


@claim(SENTENCES, r"A win starts with (.+?)(, but the cards in sight gave no clear reason for it)?")
def win_starts(scene, words, excuse):
    return scene.win and scene.is_better(words) and not (excuse and scene.moment.is_mistake)


@claim(SENTENCES, r"A win turns the stock until it can play (.+)")
def turns_until(scene, words):
    turns = next(at for at, move in enumerate(scene.win) if not isinstance(move, Turn))
    then = reduce(scene.game.play, scene.win[:turns], scene.position)
    return turns and names_only(scene.game, then, words, scene.win[turns])


@claim(SENTENCES, r"The better move is (.+?)(?:: it wins more often)?")
def better_move(scene, words):
    return scene.moment.is_mistake and scene.is_better(words)


@claim(SENTENCES, r"Nothing wins after (.+)")
def nothing_wins(scene, words):
    return scene.loses() and names_only(scene.game, scene.position, words, scene.played)


@claim(SENTENCES, r"As these cards lay, .+ no win after the better move")
def no_win_found(scene):
    return not scene.win


@claim(SENTENCES, r"Nobody could know how the redeal would fall")
def lost_to_a_shuffle(scene):
    return scene.position.shuffles and Turn.REDEAL in (scene.played, *scene.win)


@claim(SENTENCES, r"It was lost later, but .+")
def lost_later(scene):
    return scene.verdicts[1] == "unknown" and scene.verdicts[-1] == "unwinnable"


@claim(SENTENCES, r"The review could not tell whether it could be won after that")
def undecided_later(scene):
    return {*scene.verdicts[1:]} <= {"unknown", None}


@claim(SENTENCES, r"A good player (.*wins from here.*)")
def odds_from_here(scene, words):
    return are_odds(words, scene.chance)


def are_odds(words, chance):
    if about := re.search(r"about (once|\d+) (?:times )?in (\d+)", words):
        wins = 1 if about[1] == "once" else int(about[1])
        return abs(chance * int(about[2]) - wins) <= 0.5001
    return chance >= 0.95 if "nearly always" in words else chance < 0.005


def holds(kind, scene, sentence):
    """None if no claim of this kind has such words."""
    for pattern, check in kind.items():
        if found := re.fullmatch(pattern + r"\.", sentence):
            return bool(check(scene, *found.groups()))
    return None


def check_moment(scene, autoplay, plan):
    game, moment, position = scene.game, scene.moment, scene.position
    assert holds(HEADLINES, scene, moment.headline), moment.headline
    said = {s: holds(SENTENCES, scene, s) for s in re.split(r"(?<=\.) ", moment.explanation)}
    assert False not in said.values(), said
    of_theme = " ".join(sentence for sentence, is_true in said.items() if is_true is None)
    assert bool(moment.theme) == (moment.is_mistake and bool(of_theme)), moment.explanation
    if of_theme:
        case, sees_all = (game, position, scene.played, scene.win or plan), not moment.is_mistake
        theme = find_theme(*case, sees_all)
        assert theme.text == of_theme
        check_theme(*case, theme, sees_all)
    marked = {parse_move(f"{card}-f").card.name for card in moment.cards}
    assert marked == set(re.findall(CARD, moment.explanation))
    if moment.played:
        assert moment.played.move == str(scene.played)
        assert len({game.key(game.play(position, m)) for m in (scene.played, scene.better)}) == 2
    if moment.fall is not None:
        assert abs(scene.chance - scene.found.chances[moment.version + 1] - moment.fall) < 0.001
        assert moment.fall > 0
    if win := moment.continuation:
        assert (win.version, scene.win[0], scene.verdicts[0]) == (
            moment.version,
            scene.better,
            "winnable",
        )
        assert win.autoplay is autoplay or autoplay in (Autoplay.ACES, Autoplay.CLASSIC)
        # As "Try again" deals it, and as the player would then play it.
        for frame in win.frames[1:]:
            entry = scene.history.request(parse_move(frame.move.split()[0]), win.autoplay)
            assert str(entry) == frame.move
        assert scene.history.status == "won"


def check_review(game, seed, log, autoplay, analysis, found):
    texts = (text for m in found.moments for text in (m.headline, m.explanation))
    assert is_whole([found.summary, found.explanation, *texts, *(n.text for n in found.notes)])
    plans = {m.version - 1: list(map(parse_move, m.line)) for m in analysis.mistakes}
    for moment in found.moments:
        check_moment(Scene(game, seed, log, found, moment), autoplay, plans.get(moment.version))
    listed = {(m.version + 1, m.better.move, m.theme) for m in found.moments if m.is_mistake}
    assert listed == {(m.version, m.better_move, m.theme) for m in found.mistakes}

    decisive, count = [m for m in found.moments if m.decisive], len(found.mistakes)
    if History.replay(game, seed, log).status == "won":
        assert found.summary.startswith("Won")
        assert ("in spite of" in found.summary) == bool(count)
        assert "good player" not in found.explanation or are_odds(
            found.explanation, found.chances[0]
        )
    elif found.deal == "winnable":
        (moment,) = decisive
        assert (found.summary, found.explanation) == (moment.headline, moment.explanation)
        assert found.continuation == moment.continuation
    elif found.deal == "unwinnable":
        assert found.summary == "This deal could not be won."
    else:
        assert found.summary.startswith({0: "No", 1: "One"}.get(count, str(count)))
    if found.losing_move:
        assert "lost the game" in found.summary
        assert decisive[0].version == found.losing_move - 1
        assert found.better_move == found.winning_line[0] == decisive[0].better.move


def checked_review(game, seed, log, autoplay=Autoplay.SAFE, **options) -> Findings:
    line = line_from(game, seed, log)
    analysis = analysed(game, line, autoplay, **options)
    found = findings_of(game, line, analysis, autoplay)
    check_review(game, seed, log, autoplay, analysis, found)
    return found
