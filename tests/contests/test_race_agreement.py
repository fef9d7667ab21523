"""Whatever racers do, every page and text names the same winner, also after a rebuild."""

import random
import re
from collections import Counter

import pytest

from app import clock
from app.contests.races.lobby import COUNTDOWN
from app.maintenance.rebuilding import rebuild
from tests.support.client import ok
from tests.support.pages import html_of, text_in, text_of
from tests.support.racing import game_in, open_race, play_to_a_dead_end
from tests.support.wins import known_win

NAMES = ("Ann", "Bob", "Cat", "Dan")
WIN = known_win("golf")[1]
LIMIT_SECONDS = 300
RACES = 16
DEEDS = {"score": 9, "undo": 2, "give_up": 7, "dead_end": 1, "solve": 1}


def act(chance, racer, game, depth):
    """The game after one deed, and how far it now is along the winning line."""
    match chance.choices(list(DEEDS), list(DEEDS.values()))[0]:
        case "give_up":
            return racer.play(game, "resign"), depth
        case "undo" if depth:
            return racer.play(game, "undo"), depth - 1
        case "dead_end":
            return racer.play(play_to_a_dead_end(racer, game), "resign"), depth
        case "solve":
            return racer.play(game, *WIN[depth:]), len(WIN)
    further = depth + chance.randint(1, 3)
    return racer.play(game, *WIN[depth:further]), further


def won_already(games, moved):
    """The rules of the manual, written a second time."""
    for name, game in games.items():
        rivals = [other for other in games.values() if other is not game]
        outlasted = all(r["ending"] == "given_up" and r["score"] < game["score"] for r in rivals)
        if game["status"] == "won" or (outlasted and name in moved and not game["ending"]):
            return name
    return None


def best_at_the_end(games, moved):
    scores = {name: games[name]["score"] for name in moved if games[name]["ending"] != "given_up"}
    best = [name for name in scores if scores[name] == max(scores.values())]
    return best[0] if len(best) == 1 else None


def run_race(chance, site, time, racers):
    """Its path, and who should have won it."""
    site.keep_winnable_ready("golf")
    host, *rivals = racers.values()
    race = open_race(host, *rivals, limit_seconds=LIMIT_SECONDS)
    ok(host.post(f"{race}/start"))
    time.passes(COUNTDOWN)
    games = {name: game_in(race, racer) for name, racer in racers.items()}
    depths, moved, winner = Counter(), set(), None
    for _ in range(chance.randint(1, 4 * len(racers))):
        playing = [name for name, game in games.items() if game["status"] == "playing"]
        if not playing or host.read(race)["status"] == "finished":
            break
        name = chance.choice(playing)
        time.passes(clock.SECOND)
        games[name], depths[name] = act(chance, racers[name], games[name], depths[name])
        if games[name]["moves"]:
            moved.add(name)
        winner = winner or won_already(games, moved)
    time.passes(LIMIT_SECONDS * clock.SECOND)
    return race, winner or best_at_the_end(games, moved)


def row_with(html, link):
    """The words of the list item that holds this link; none if there is no such item."""
    rows = (row for row in re.findall(r"<li\b.*?</li>", html, re.DOTALL) if f'href="{link}"' in row)
    return text_in(next(rows, ""))


def assert_all_agree(people, held):
    wins, ranked = Counter(), Counter()
    lists = {
        name: {
            path: html_of(racer, path)
            for path in ("/history", "/history?status=won", "/races", f"/players/{name}")
        }
        for name, racer in people.items()
    }
    for race, names, winner in held:
        wins[winner] += 1
        ranked.update(names if winner else ())
        seats = {seat["name"]: seat for seat in people[names[0]].read(race)["players"]}
        tables = re.findall(
            r'class="screen-name">(.*?)\n', html_of(people[names[0]], f"{race}/replay")
        )
        told = [text_in(table).split()[0] for table in tables if "Won" in table]
        assert told == ([winner] if winner else [])
        for name in names:
            racer, seat, won = people[name], seats[name], name == winner
            game, pages = racer.reload({"id": seat["game_id"]}), lists[name]
            replay = f"/games/{game['id']}/replay"
            result = racer.read(race)["result"]
            said = {
                "seat": seat["won"],
                "place": bool(winner) and seat["place"] == 1,
                "game": game["outcome"] in ("won", "won_race"),
                "share": "🏆" in ok(racer.ask(game, "share"))["text"],
                "replay": f"{name} · Won" in text_of(racer, replay),
            } | {path: "Won" in row_with(pages[path], race) for path in list(pages)[:3]}
            said["profile"] = "Won" in row_with(pages[f"/players/{name}"], replay)
            assert said == dict.fromkeys(said, won), (race, name)
            assert game["outcome"] == seat["outcome"]

            subject = "You" if won else winner or "Nobody"
            assert result["summary"].startswith(f"{subject} won the race.")
            headline = "You win!" if won else f"{winner} wins" if winner else "Nobody won"
            assert headline in text_of(racer, race)
            assert ("Nobody won" in row_with(pages["/races"], race)) == (winner is None)
            assert (seat["rating"] is None) == (winner is None)
            assert not won or seat["rating_change"] > 0
    board = people["Ann"].read("/races/leaderboard")["rows"]
    expected = {name: (wins[name], ranked[name]) for name in ranked}
    assert {row["player"]: (row["won"], row["played"]) for row in board} == expected
    for name, (won, played) in expected.items():
        assert f"Races won {won} of {played}" in text_in(lists[name][f"/players/{name}"])


@pytest.mark.sqlite_only
def test_every_page_and_text_agrees_on_who_won(site, time):
    chance, held = random.Random(22), []
    people = {name: site.visitor() for name in NAMES}
    for name, racer in people.items():
        racer.register(name)
    for _ in range(RACES):
        names = chance.sample(NAMES, chance.choice((2, 2, 3, 4)))
        race, winner = run_race(chance, site, time, {name: people[name] for name in names})
        people[names[0]].read(race)
        held.append((race, names, winner))

    endings = {
        next((p["ending"] for p in people["Ann"].read(race)["players"] if p["won"]), None)
        for race, _, _ in held
    }
    assert endings == {"won", "given_up", "no_moves", "time_out", None}
    told = [people[names[0]].read(race)["players"] for race, names, _ in held]
    with site.database.writing() as connection:
        assert rebuild(connection).corrected == 0
    assert [people[names[0]].read(race)["players"] for race, names, _ in held] == told
    assert_all_agree(people, held)
