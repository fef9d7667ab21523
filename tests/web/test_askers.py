"""All work has an asker, who pays for it, takes turns at it, and can walk away from it."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from time import sleep
from urllib.parse import urlsplit

import pytest
from limits import parse_many

from app.accounts import passwords
from app.askers import Asker, Turns
from app.coach.review.reviewer import ABANDONED_AFTER
from app.errors import TryLater
from app.rules.games import game_for
from app.web.limits import MAX_BODY_BYTES, Rate
from app.web.middleware import admission
from app.workers.pool import MOST_WAITING_FOR_ONE
from tests.support import odd_jobs
from tests.support.client import PASSWORD, ok, refusal
from tests.support.server import wait_for
from tests.support.site import hosting

ELSEWHERE = {"X-Forwarded-For": "192.0.2.1"}


@pytest.fixture
def site(sqlite_url):
    with hosting(sqlite_url, rate_limit=True) as site:
        yield site


def occupy(site, *pools):
    """From now on, every job waits in the queue."""
    for pool in pools:
        endless = pool.run(odd_jobs.sleep, game_for("golf"), 600, limit=600)
        asyncio.run_coroutine_threadsafe(endless, site.loop)
        wait_for(lambda pool=pool: pool.processes)


@contextmanager
def asking(site, client, method, path, body=""):
    """A request whose caller hangs up at the end."""
    cookies = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
    head = f"{method} /api{path} HTTP/1.1\r\nHost: test\r\nCookie: {cookies}\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as connection:
        connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        yield


def shared_game(client):
    game = client.play(client.deal("golf", seed=1), "draw", "resign")
    ok(client.patch(f"/games/{game['id']}", json={"shared": True}))
    return f"/games/{game['id']}"


def test_solver_work_is_its_askers_and_is_dropped_when_they_hang_up(site, ann):
    services = site.services
    occupy(site, services.hinter, services.solvers, services.dealers)
    playing, finished = f"/games/{ann.deal()['id']}", shared_game(ann)
    asker = Asker("127.0.0.1", ann.read("/account/stake")["id"])
    for pool, *request in [
        (services.hinter, "POST", f"{playing}/hint"),
        (services.solvers, "POST", f"{playing}/verdict"),
        (services.solvers, "GET", f"{finished}/result/deal"),
        (services.solvers, "POST", f"{finished}/variation/verdict", '{"version": 1, "moves": []}'),
        (services.solvers, "POST", "/solve", '{"game": "golf", "seed": 1}'),
        (services.dealers, "POST", "/games", '{"game": "golf", "winnable": true}'),
        (services.dealers, "POST", "/games", '{"game": "golf", "level": "hard"}'),
        (services.dealers, "POST", "/daily", '{"game": "golf"}'),
        (services.dealers, "POST", "/puzzles", '{"game": "golf"}'),
    ]:
        with asking(site, ann, *request):
            [job] = wait_for(lambda pool=pool: list(pool._queue))
            assert job.asker == asker, request
        wait_for(lambda pool=pool: not pool.waiting)
    assert ann.read("/queues")["deals"] == 0


def test_reviews_without_a_cookie_belong_to_their_address_and_end_when_nobody_asks(site, ann, time):
    occupy(site, site.services.solvers)
    first, *others, extra = (shared_game(ann) for _ in range(MOST_WAITING_FOR_ONE + 1))
    stranger = site.visitor()
    for game in (first, *others, first):
        ok(stranger.get(f"{game}/review"), 202)
    refusal(stranger.get(f"{extra}/review"), 429, "solver_busy")
    ok(stranger.get(f"{extra}/review", headers=ELSEWHERE), 202)
    assert stranger.read("/queues")["reviews"] == MOST_WAITING_FOR_ONE + 1
    for _ in range(2):
        time.passes(ABANDONED_AFTER * 2 // 3)
        ok(stranger.get(f"{first}/review"), 202)
    wait_for(lambda: stranger.read("/queues")["reviews"] == site.services.solvers.waiting == 1)
    # A claim that was renewed at the last moment runs out.
    time.passes(ABANDONED_AFTER // 2)
    ok(stranger.get(f"{others[0]}/review"), 202)
    assert stranger.read("/queues")["reviews"] == 2


def test_one_asker_waits_for_only_so_many_deals(site):
    occupy(site, site.services.dealers)
    deals, golf = site.services.winnable, game_for("golf")

    async def ask(askers):
        tasks = [asyncio.ensure_future(deals.take(golf, asker=asker)) for asker in askers]
        async with asyncio.timeout(60):
            while deals.waiting + sum(task.done() for task in tasks) < len(tasks):
                await asyncio.sleep(0.01)
        return [type(task.exception()) for task in tasks if not task.cancel()]

    greedy, classmate = Asker("school", 1), Asker("school", 2)
    assert site.run(ask([greedy] * (MOST_WAITING_FOR_ONE + 1) + [classmate])) == [TryLater]


def test_addresses_take_turns_and_so_do_the_players_behind_one():
    greedy, classmate, other = Asker("school", 1), Asker("school", 2), Asker("home")
    turns, served = Turns(), []

    async def work(asker):
        async with turns.of(asker):
            await asyncio.sleep(0)
            served.append(asker)

    async def all_at_once():
        await asyncio.gather(*map(work, [greedy] * 3 + [classmate, other]))

    asyncio.run(all_at_once())
    assert served == [greedy, other, classmate, greedy, greedy]


def test_a_player_has_half_of_what_their_address_may_ask(site, monkeypatch):
    monkeypatch.setattr(Rate.HINTS, "windows", parse_many("1/hour"))
    ann, bob, cat = (site.visitor() for _ in range(3))
    for player in (ann, bob, cat):
        player.deal()

    def is_refused(player, **options):
        return player.post("/games/none/hint", **options).status_code == 429

    assert [is_refused(player) for player in (ann, ann, bob, cat)] == [False, True, False, True]
    assert [is_refused(player, headers=ELSEWHERE) for player in (ann, cat)] == [True, False]


@pytest.mark.parametrize(
    ("operation", "path"),
    [("replays.game_at", "/games/{id}/replay"), ("account.export_page", "/account/export")],
)
def test_long_reads_asked_for_at_once_cannot_outrun_the_rate(
    site, ann, monkeypatch, operation, path
):
    path, limiter = path.format(**ann.deal()), site.app.state.limiter
    asker = Asker("127.0.0.1", ann.read("/account/stake")["id"])

    def use_it_all(*arguments):
        # The others arrive meanwhile. Should they be late, they are refused all the same.
        sleep(0.3)
        limiter.charge(Rate.REPLAYING, asker, Rate.REPLAYING.windows[-1].amount)
        raise TryLater("spent", "")

    monkeypatch.setattr(f"app.web.api.{operation}", use_it_all)
    with ThreadPoolExecutor(6) as tabs:
        answers = tabs.map(ann.get, [path] * 6)
        codes = sorted(answer.json()["error"]["code"] for answer in answers)
    assert codes == ["rate_limited"] * 5 + ["spent"]


def test_a_long_read_gives_the_interpreter_up_sooner_than_other_work(site):
    usual = sys.getswitchinterval()
    assert site.run(site.database.read_at_length(lambda _: sys.getswitchinterval())) < usual
    assert sys.getswitchinterval() == usual

    # As if another database's long read were under way.
    sys.setswitchinterval(usual / 10)
    site.run(site.database.read_at_length(lambda _: None))
    assert sys.getswitchinterval() == usual


def test_an_address_that_fills_the_queue_for_passwords_refuses_only_itself(site, monkeypatch):
    monkeypatch.setattr(passwords, "_MOST_WAITING_AN_ADDRESS", 1)
    askers = [Asker("school", 1), Asker("school", 2), Asker("home")]

    async def all_at_once():
        hashes = (site.services.passwords.hash(PASSWORD, asker) for asker in askers)
        return await asyncio.gather(*hashes, return_exceptions=True)

    assert list(map(type, site.run(all_at_once()))) == [str, TryLater, str]


def test_an_address_has_few_requests_at_work_but_its_moves_never_wait(site, ann, monkeypatch):
    game, begun, go_on = ann.deal(), [], Event()
    monkeypatch.setattr(admission, "MOST_AT_WORK", 1)
    monkeypatch.setattr(admission, "MOST_WAITING", 1)
    monkeypatch.setattr(admission, "_WORK_SECONDS", 600)

    def slow_read(*arguments):
        begun.append(arguments)
        go_on.wait(60)
        raise TryLater("done", "")

    monkeypatch.setattr("app.web.api.standings.statistics_of", slow_read)
    ann.headers.update(ELSEWHERE)
    with ann.events(f"/games/{game['id']}") as events, ThreadPoolExecutor(3) as tabs:
        next(events)
        answers = [tabs.submit(ann.get, "/stats") for _ in range(3)]
        [refused] = wait_for(lambda: begun and [answer for answer in answers if answer.done()])
        assert "at once" in refusal(refused.result(), 429)
        site.visitor().read("/rules")
        ann.play(game, "draw")
        assert (next(events)["version"], len(begun)) == (1, 1)
        go_on.set()
    assert len(begun) == 2


def test_requests_that_never_wait_still_let_others_in_between():
    door, done = admission.Admission(), []

    async def request(address):
        with await door.enter(address):
            done.append(address)

    async def all_at_once():
        await asyncio.gather(*map(request, ["greedy"] * 20 + ["other"]))

    asyncio.run(all_at_once())
    assert done.index("other") == admission.MOST_AT_WORK


def test_a_large_body_counts_as_many_requests(ann, monkeypatch):
    monkeypatch.setattr(Rate.REQUESTS, "windows", parse_many("10/hour"))
    statuses = [ann.post("/records", content=" " * 6 * MAX_BODY_BYTES).status_code for _ in "ab"]
    assert statuses == [422, 429]
