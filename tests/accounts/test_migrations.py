"""The migrations that correct stored players and races. They change no table."""

from runpy import run_path

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert

from app.accounts.credentials import credentials_of, delete_player
from app.accounts.deletion import NAMELESS
from app.db.tables import players
from app.players.names import twin_key
from app.resources import resource_folder
from tests.accounts.test_deletion import assert_rebuilding_changes_nothing, results, running_race
from tests.support.racing import game_in
from tests.support.wins import known_win

ONE, TWO = "\U000e0100", "\U000e0101"


def upgrade(connection, name):
    with Operations.context(MigrationContext.configure(connection)):
        run_path(str(resource_folder("migrations") / "versions" / name))["upgrade"]()


def test_every_stored_name_finds_its_player_and_holds_its_plain_form(site):
    names = dict(enumerate([f"a{ONE}", "a", f"b{ONE}", f"b{TWO}", ONE, f"C {ONE} d"], start=100))
    with site.database.writing() as connection:
        for number, name in names.items():
            row = {"id": number, "name": name, "name_key": twin_key(name)}
            connection.execute(insert(players), row | {"preferences": "{}", "created_at": 0})
        upgrade(connection, "0003_name_keys.py")
        typed = [*names.values(), "B", "c d"]
        assert [credentials_of(connection, name).player_id for name in typed] == [*names, 102, 105]


def test_places_that_deleted_players_left_empty_are_filled(site, time):
    first, second, third, *tied = field = [site.visitor() for _ in range(5)]
    race, whole = (running_race(site, time, *racers) for racers in (field, [second, *tied]))
    for racer, count in ((second, 4), (third, 2)):
        racer.play(game_in(race, racer), *known_win("golf")[1][:count])
    first.win(game_in(race, first))
    second.win(game_in(whole, second))
    gone = [racer.read("/account/stake")["id"] for racer in (first, third)]
    with site.database.writing() as connection:
        for player_id in gone:
            delete_player(connection, player_id)
        upgrade(connection, "0004_nameless_racers.py")
    assert [place for _, place in results(second, whole)] == [1, 2, 2]
    assert [place for _, place in results(second, race)] == [2, 4, 4, 1, 3]
    assert f"<bdi>{NAMELESS}</bdi> wins" in second.get(site.url + race).text
    assert "<b>2nd</b> of 5" in second.get(f"{site.url}/races").text
    assert second.get(f"{site.url}{race}/replay").status_code == 200
    assert_rebuilding_changes_nothing(site)
