"""All that a player reads is a message. In the pseudo-language, what is not stays Latin."""

import ast
import re
from html import unescape
from urllib.parse import urldefrag, urljoin

import pytest
from jinja2 import Environment

from app import errors
from app.rules import errors as rules_errors
from app.rules.games import GAMES
from app.web.jinja import environment
from scripts.extraction import ROOT
from tests.support.admin import administrator, visit
from tests.support.client import ok
from tests.support.clubs import begin, new_member, open_club
from tests.support.pseudo import PSEUDO, latin_words, unmarked_in_html, unmarked_in_json
from tests.support.puzzles import add_ready_puzzle
from tests.support.racing import open_race
from tests.support.reviewing import BLUNDER, review_of

# The API's reference is part of the manual.
ENGLISH_TEMPLATES = ("reference.html", "parts/reference.html")
NOT_WALKED = re.compile(r"/(docs|api/|static/|play/|puzzles/|offline)")
# A part of a link, and the names by which a game is known in English.
_KEPT = ['"page"', *(name for game in GAMES.values() for name in game.other_names)]
NOT_TRANSLATED = re.compile("|".join(sorted(_KEPT, key=len, reverse=True)))
HEADERS = {"Accept-Language": PSEUDO, "Patience-Language": PSEUDO}


def test_the_reader_of_pages_finds_text_in_every_place():
    html = """<p title="Aa bb">Cc <b>αβ</b><code>dd</code><i data-question="Ee ff?"></i>
        <meta name="description" content="Gg"><span translate="no"><span>hh</span></span>ii"""
    assert unmarked_in_html(html) == {"Aa bb", "Cc", "Ee ff?", "Gg", "ii"}


def test_no_branch_of_a_template_has_text_of_its_own():
    found = set()
    for name in environment().list_templates(["html"]):
        source = re.sub(r"{% block body_class.*", "", (ROOT / "templates" / name).read_text())
        tokens = Environment().lex(source)
        skeleton = "".join(text if kind == "data" else " " for _, kind, text in tokens)
        if name not in ENGLISH_TEMPLATES:
            found |= {f"{name}: {text}" for text in unmarked_in_html(skeleton)}
    assert not found, "\n".join(sorted(found))


def test_no_refusal_is_worded_by_a_plain_string():
    def family(kind):
        return {kind.__name__}.union(*map(family, kind.__subclasses__()))

    refusals, found = family(errors.Refusal) | family(rules_errors.RulesError), []
    # What it is given is for the log.
    refusals.remove("DatabaseUnavailable")
    for path in sorted((ROOT / "app").rglob("*.py")):
        if "raise " not in (source := path.read_text()) or path.parent.name == "cli":
            continue
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in refusals:
                texts = (arg for arg in node.args if isinstance(arg, ast.Constant | ast.JoinedStr))
                if any(" " in ast.unparse(text) for text in texts):
                    found.append(f"{path.relative_to(ROOT)}:{node.lineno}")
    assert not found, "\n".join(found)


def walk(client, starts):
    """Follows links, to one page of each kind."""
    waiting, seen = list(starts), set()
    while waiting:
        path = urldefrag(waiting.pop(0)).url
        kind = re.sub(r"=[^&]*|(?<=^/daily/)[\w-]+|(?<=^/lessons/).*|(?<=^/players/).*", "", path)
        if kind in seen or NOT_WALKED.match(path) or not path.startswith("/"):
            continue
        seen.add(kind)
        answer = visit(client, path, follow_redirects=True)
        if "html" in answer.headers["content-type"]:
            yield path, answer.text
            links = re.findall(r'<a [^>]*?href="([^"]*)"', answer.text)
            waiting += (urljoin(path, unescape(link)) for link in links)


@pytest.mark.long
@pytest.mark.sqlite_only
@pytest.mark.usefixtures("pseudo")
def test_pages_tables_and_answers_have_only_marked_text(site, golf_seed):
    me, guest = administrator(site, "Άννα"), site.visitor()
    for player in (me, guest):
        player.headers.update(HEADERS)
    won = me.win(me.deal("golf"))
    lost = guest.play(guest.deal("golf"), "draw", "resign")
    challenge = f"/challenges/{ok(me.ask(won, 'challenge'), 201)['id']}"
    guest.play(ok(guest.post(f"{challenge}/accept"), 201), "draw", "resign")
    race, club = open_race(me, guest), open_club(me, name="Άσοι")
    member = new_member(site, me, club, "Βίκυ")
    member.play(begin(member, club), "draw", "resign")
    tables = [me.deal(game, seed="1") for game in GAMES]

    answers = [*tables, guest.read("/account")]
    answers += (me.try_move(game, "KS-t9").json() for game in tables)
    answers += (
        me.read(f"/games/{game['id']}/explanation", card=card)
        for game in tables
        for card in [pile[-1] for pile in game["piles"].values() if pile and pile[-1] != "##"][:1]
    )
    paths = ["/rules", "/lessons", "/awards", "/daily", "/stats", "/games", "/races", "/clubs"]
    paths += (f"/games/{won['id']}/{part}" for part in ("result", "frames"))
    answers += (me.read(path) for path in [*paths, challenge, race, club])
    with me.events(race) as events:
        answers.append(next(events))
    found = {f"API: {text}" for text in unmarked_in_json(answers)}

    starts = ["/", challenge, race, club, "/nowhere", "/races?page=0"]
    starts += (f"/games/{game['id']}" for game in tables)
    pages = dict(walk(me, starts))
    assert {"/admin", "/rules/golf", f"{club}/organise", "/privacy"} <= set(pages)
    for path in ("/", "/account", challenge, race, f"/games/{lost['id']}/replay"):
        pages[f"{path} for a guest"] = visit(guest, path).text
    places = {
        text: path
        for path, html in pages.items()
        for text in unmarked_in_html(html)
        if latin_words(NOT_TRANSLATED.sub("", text))
    }
    found |= {f"{path}: {text}" for text, path in places.items()}
    assert not found, "\n".join(sorted(found))


@pytest.mark.long
@pytest.mark.sqlite_only
@pytest.mark.usefixtures("pseudo")
def test_what_the_solver_finds_is_told_in_marked_text(site, ann):
    ann.headers.update(HEADERS)
    add_ready_puzzle(site.database, "golf")
    puzzle = ok(ann.post("/puzzles", json={"game": "golf"}), 201)
    lost = ann.play(ann.deal("tripeaks", seed=BLUNDER.seed), *BLUNDER.moves)
    golf = ann.deal("golf", seed="1")
    answers = [puzzle, review_of(ann, lost)]
    answers += (ok(ann.ask(golf, what)) for what in ("hint", "verdict"))
    found = unmarked_in_json(answers) | unmarked_in_html(
        visit(ann, f"/puzzles/{puzzle['id']}").text
    )
    assert not found, "\n".join(sorted(found))
