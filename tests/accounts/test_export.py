import json

from app.accounts.export import export_page
from app.coach.puzzles.mistakes import keep_own_puzzles
from app.coach.review.analysis import Analysis
from app.contests.clubs.deals import play_deal
from app.contests.clubs.organising import open_club
from app.contests.clubs.rounds import end_round
from app.db.database import DatabaseUnavailable
from app.db.tables import (
    admin_log,
    club_deals,
    devices,
    hints,
    metadata,
    players,
    race_removals,
    reviews,
)
from app.play.listing import PAGE_SIZE
from app.play.stored import games_where
from app.players.identity import player_with_token
from app.rules.games import game_for
from app.web.cookies import COOKIE
from tests.accounts.test_deletion import running_race
from tests.support.client import ok, refusal
from tests.support.puzzles import add_ready_puzzle, composed
from tests.support.racing import game_in

# Each table about players is in one of these three, or the first test fails.
EXPORTED_AS = {
    "players": "player",
    "devices": "devices",
    "games": "games",
    "log": "games",
    "hints": "hints_given",
    "reviews": "games",
    "challenges": "games",
    "tallies": "statistics",
    "high_scores": "high_scores",
    "win_rates": "win_rates",
    "awards": "awards",
    "days_won": "days_won",
    "admin_log": "admin_actions",
    "ratings": "ratings",
    "racers": "races",
    "race_removals": "removed_from_races",
    "audiences": "audiences",
    "club_members": "clubs",
    "club_results": "club_results",
    "club_tries": "club_tries",
    "puzzles": "puzzles",
    "puzzle_tries": "puzzle_tries",
    "lesson_ticks": "lessons",
}
SECRET = {
    *("players.password_hash", "players.recovery_hash"),
    *("devices.token_hash", "devices.attempt_hash", "pairings", "sign_outs", "offline_keys"),
    *("club_members.card_hash", "device_players"),
    # These hold cards that are face down. They follow from the seed and the log.
    *("games.position", "steps"),
}
# Keys, work in progress, and what follows from columns that are exported.
SAYS_NOTHING_MORE = {
    *("player_id", "game_number", "players.id", "players.name_key", "devices.id", "games.number"),
    *("games.depth", "games.height", "games.last_request", "log.version", "hints.ordinal"),
    *("reviews.claimed_at", "reviews.progress", "reviews.so_far", "reviews.chance"),
    *("reviews.mistakes", "reviews.hinted_moves"),
    *("puzzles.holding", "puzzles.solved", "puzzles.sequel", "puzzle_sources", "admin_log.id"),
    *("club_members.id", "member_id", "round_id", "deal_id"),
    *("challenges.second_try", "challenges.pace"),
}
NOT_ABOUT_A_PLAYER = {
    *("installation", "health_check", "time_zones", "races", "race_queues"),
    *("winnable_deals", "daily_deals", "offline_deals"),
    *("contests", "clubs", "club_rounds", "club_deals"),
    *("bot_moves", "players.bot_strength", "racers.plan_due_at"),
    *("site_settings", "site_codes", "admin_log.admin_name"),
}
RENAMED = {
    "players.preferences": "settings",
    "games.millis": "seconds",
    "games.moved_at": "played_at",
    "games.contest_id": "contest",
    "games.deal_day": "day",
    "log.entry": "log",
    "log.at": "times",
    "reviews.result": "review",
    "challenges.id": "sent_as_challenge",
}


def test_all_that_is_stored_about_a_player_is_exported_or_secret(site, ann, bob, time):
    ann.register("Ann")
    bob.register("Bob")
    ok(ann.patch("/settings", json={"felt": "wine"}))
    site.keep_winnable_ready("golf")
    ann.win(ok(ann.post("/daily", json={"game": "golf"}), 201))
    race = running_race(site, time, ann, bob)
    bob.play(game_in(race, bob), "draw")
    ann.win(game_in(race, ann))
    with site.database.writing() as connection:
        player = player_with_token(connection, ann.cookies[COOKIE])
        club = open_club(connection, player, "Aces", [game_for("golf")], None, 1)
        connection.execute(club_deals.update().values(seed="1"))
        play_deal(connection, player, club, 1)
        end_round(connection, club, player.id)
    ok(ann.post("/lessons/klondike-only-place/1", json={"moves": ["JH-t4"]}))
    add_ready_puzzle(site.database, "tripeaks")
    puzzle = ok(ann.post("/puzzles", json={}), 201)
    ok(ann.post(f"/puzzles/{puzzle['id']}/moves", json={"move": "resign", "version": 0}))
    game = ann.play(ann.deal("tripeaks"), "draw")
    time.passes(5000)
    challenge = ok(ann.ask(ann.play(game, "resign"), "challenge"), 201)
    with site.database.writing() as connection:
        stored = games_where(connection)[0]
        keep_own_puzzles(connection, stored, [composed("tripeaks")])
        hint = {"ordinal": 1, "version": 0, "move": "draw", "reason": "So.", "plan": "", "at": 1}
        found = Analysis(deal="winnable", verdicts=[], losing_move=None, deal_line=[], last_win=[])
        review = {"claimed_at": 0, "progress": 1, "result": found.model_dump_json()}
        for table, row in ((hints, hint), (reviews, review)):
            connection.execute(table.insert(), row | {"game_number": stored.number})
        removal = {"race_id": race.rpartition("/")[2], "player_id": stored.player_id}
        connection.execute(race_removals.insert(), removal)
        entry = {"at": 1, "action": "rename", "player_id": stored.player_id}
        connection.execute(admin_log.insert(), entry)

    export = ann.read("/account/export")
    latest = export["games"][0]
    samples = export | {"player": [export["player"] | export], "hints_given": latest["hints_given"]}
    left_out = SECRET | SAYS_NOTHING_MORE | NOT_ABOUT_A_PLAYER
    missing = [
        str(column)
        for name, table in metadata.tables.items()
        for column in table.columns
        if not left_out & {name, column.name, str(column)}
        if name not in EXPORTED_AS
        or RENAMED.get(str(column), column.name) not in samples[EXPORTED_AS[name]][0]
    ]
    assert missing == []
    text = json.dumps(export)
    hashes = [row.token_hash for row in site.rows(devices)]
    hashes += [h for row in site.rows(players) for h in (row.password_hash, row.recovery_hash)]
    assert not any(secret in text for secret in [*hashes, stored.position, "Bob"])

    assert export["settings"]["felt"] == "wine"
    (seat,), (rating,), (attempt,) = (export[n] for n in ("races", "ratings", "puzzle_tries"))
    assert (seat["place"], seat["won"], seat["game_id"]) == (1, True, export["games"][2]["id"])
    assert round(rating["mu"]) == seat["rating"] == 1500 + seat["rating_change"]
    assert (attempt["moves"], attempt["created_at"][:10]) == ("resign", "2030-01-02")
    assert [round(millis / 1000) for millis in latest["times"]] == [0, 0, 5]
    assert (latest["review"]["deal"], latest["sent_as_challenge"]) == ("winnable", challenge["id"])
    his = bob.read("/account/export")
    assert (his["puzzles"], his["puzzle_tries"], len(his["devices"])) == ([], [], 1)


def test_an_export_that_breaks_off_is_a_refusal(ann, monkeypatch):
    for _ in range(PAGE_SIZE):
        ann.deal("golf")
    assert len(ann.read("/account/export")["games"]) == PAGE_SIZE

    def first_page_only(connection, player_id, cursor):
        if cursor:
            raise DatabaseUnavailable("too much work is waiting")
        return export_page(connection, player_id, cursor)

    monkeypatch.setattr("app.web.api.account.export_page", first_page_only)
    refusal(ann.get("/account/export"), 503)
