import asyncio
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlalchemy import select, update

from app.db.batching import Batcher
from app.db.database import Database, announce
from app.db.tables import players
from app.players.identity import create_guest, lock_player


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


def new_player(database):
    with database.writing() as connection:
        return create_guest(connection, "")[0].id


def test_writers_that_read_first_lose_no_update(database):
    player_id = new_player(database)

    def count_up(connection):
        lock_player(connection, player_id)
        count = connection.scalar(select(players.c.created_at)) + 1
        connection.execute(update(players).values(created_at=count))
        return count

    async def scenario():
        return await asyncio.gather(*(database.write(count_up) for _ in range(40)))

    assert len(set(asyncio.run(scenario()))) == 40


def test_only_what_is_committed_is_announced(database):
    heard = []
    database.on_change = heard.extend

    def change(connection, topic):
        create_guest(connection, "")
        announce(connection, topic)
        assert topic == "kept"

    with pytest.raises(AssertionError):
        asyncio.run(database.write(change, "dropped"))
    asyncio.run(database.write(change, "kept"))
    with database.reading() as connection:
        assert (heard, len(connection.execute(select(players)).all())) == (["kept"], 1)


def test_waiting_requests_share_a_transaction_but_not_a_fault(database):
    batches = []

    def invert(connection, numbers):
        batches.append(len(numbers))
        return [1 / number for number in numbers]

    async def scenario(*numbers):
        batcher = Batcher(database, invert)
        return await asyncio.gather(*map(batcher.submit, numbers), return_exceptions=True)

    assert (asyncio.run(scenario(1, 2, 4)), batches) == ([1, 0.5, 0.25], [3])
    good, bad = asyncio.run(scenario(2, 0))
    assert (good, type(bad)) == (0.5, ZeroDivisionError)


@pytest.mark.postgres
def test_the_loser_of_a_deadlock_goes_again_after_a_pause(postgres_url, monkeypatch):
    pauses, one_holds_both = [], threading.Event()

    def pause(seconds):
        pauses.append(seconds)
        one_holds_both.wait(60)

    monkeypatch.setattr(
        "app.db.database.time", SimpleNamespace(sleep=pause, monotonic=time.monotonic)
    )
    with closing(Database(postgres_url)) as database:
        one, other = new_player(database), new_player(database)
        both_hold_one, tries = threading.Barrier(2), []

        def lock_both(connection, first, second):
            lock_player(connection, first)
            tries.append(first)
            if len(tries) <= 2:
                both_hold_one.wait(60)
            lock_player(connection, second)
            one_holds_both.set()

        async def scenario():
            await asyncio.gather(
                database.write(lock_both, one, other), database.write(lock_both, other, one)
            )

        asyncio.run(scenario())
    assert (len(tries), [0 < seconds < 1 for seconds in pauses]) == (3, [True])
