"""Every table. Times are UTC milliseconds. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers rows by itself only for a key declared INTEGER, which has 64 bits there.
Serial = BigInteger().with_variant(Integer(), "sqlite")


def _refers_to(name: str, target: str, *, primary_key: bool = False) -> Column[int]:
    key = ForeignKey(target, ondelete="CASCADE")
    return Column(name, BigInteger, key, primary_key=primary_key, nullable=False)


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _index_where_set(table: str, *columns: str) -> Index:
    """An index that leaves out the many rows whose last column is null."""
    where = text(f"{columns[-1]} IS NOT NULL")
    name = f"ix_{table}_{'_'.join(columns)}"
    return Index(name, *columns, sqlite_where=where, postgresql_where=where)


players = Table(
    "players",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    # Both null for a guest.
    Column("password_hash", Text),
    Column("recovery_hash", Text),
    Column("preferences", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # Nobody else sees their profile.
    _flag("hidden"),
    # An account that has declared itself a program.
    _flag("is_program"),
    # Set for one of the server's own computer players. Each plays a single race.
    Column("bot_strength", Text),
    # An account that may use /admin.
    _flag("is_admin"),
    sqlite_autoincrement=True,
)

devices = Table(
    "devices",
    metadata,
    Column("id", Serial, primary_key=True),
    _refers_to("player_id", "players.id"),
    Column("token_hash", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # Of the page's key for the request that signed it in, to know that request when it comes again.
    Column("attempt_hash", Text),
    Index(None, "player_id"),
    sqlite_autoincrement=True,
)

pairings = Table(
    "pairings",
    metadata,
    Column("code_hash", Text, primary_key=True),
    # A code dies with the device that showed it.
    _refers_to("device_id", "devices.id"),
    Column("expires_at", BigInteger, nullable=False),
    Index(None, "device_id"),
)

# Tokens that were signed out, so that a browser which still holds one can be told.
sign_outs = Table(
    "sign_outs",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
)

# One row, which nothing else may update.
installation = Table(
    "installation",
    metadata,
    # Tells this database's cookie from that of another server on the same host name.
    Column("id", Text, primary_key=True),
    # On PostgreSQL, the transaction that wrote the row. In a restored dump another one did.
    Column("written_by", Text),
    # Never sent. It keeps an id that is derived from a public one from being guessed.
    Column("secret", Text),
)

# One row, which a health check writes to learn whether a move could be saved.
health_check = Table(
    "health_check", metadata, Column("at", BigInteger, primary_key=True, autoincrement=False)
)

# Where days turn, from each moment on. The first is since 0, and each later one since a day's end.
time_zones = Table(
    "time_zones",
    metadata,
    Column("since", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
)

# One row. `SiteSettings` explains the columns.
site_settings = Table(
    "site_settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("notice", Text, nullable=False),
    Column("contact", Text, nullable=False),
    _flag("invite_only"),
)

# Set-up links, and the host's invitations.
site_codes = Table(
    "site_codes",
    metadata,
    Column("code_hash", Text, primary_key=True),
    Column("purpose", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", BigInteger, nullable=False),
    # Null for the command line.
    Column("admin_name", Text),
    Column("action", Text, nullable=False),
    # Whom it was done to. When they are deleted, the entry stays and these three are emptied.
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL")),
    Column("player_name", Text),
    Column("detail", Text),
    Index(None, "player_id"),
    sqlite_autoincrement=True,
)

# `Contest` explains the columns.
contests = Table(
    "contests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("audience", Text),
    Column("opens_at", BigInteger),
    Column("closes_at", BigInteger),
    Column("secret_until", BigInteger),
    _flag("stops_play"),
    _flag("live"),
    _flag("hints"),
    _flag("one_try"),
    # No foreign key, which would make a circle with games. Such a game is never deleted.
    Column("source_game", BigInteger),
    _index_where_set("contests", "source_game"),
    sqlite_with_rowid=False,
)

# The members of each closed audience, and what they are called in it.
audiences = Table(
    "audiences",
    metadata,
    Column("name", Text, primary_key=True),
    _refers_to("player_id", "players.id", primary_key=True),
    Column("nickname", Text),
    Index(None, "player_id"),
    sqlite_with_rowid=False,
)

# `StoredGame` explains the columns.
games = Table(
    "games",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    _refers_to("player_id", "players.id"),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("autoplay", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("seed_known", Boolean, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("winnable", Boolean, nullable=False),
    Column("shared", Boolean, nullable=False),
    Column("counted", Boolean, nullable=False),
    Column("started_at", BigInteger),
    Column("finished_at", BigInteger),
    Column("status", Text, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("undos", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("millis", BigInteger, nullable=False),
    Column("moved_at", BigInteger),
    Column("last_request", Text, nullable=False),
    Column("position", Text, nullable=False),
    Column("ordinal", Integer),
    Column("ending", Text),
    Column("level", Text),
    Column("asked_level", Text),
    _flag("from_link"),
    Column("branch_of", Text),
    _flag("copied"),
    Column("contest_id", Text, ForeignKey("contests.id")),
    Column("deal_day", Text),
    _flag("handed_over"),
    Column("nickname", Text),
    Index(None, "player_id", "number"),
    Index(None, "player_id", "status", "number"),
    Index(None, "player_id", "game", "number"),
    _index_where_set("games", "player_id", "game", "ordinal"),
    _index_where_set("games", "player_id", "finished_at"),
    _index_where_set("games", "player_id", "deal_day"),
    _index_where_set("games", "contest_id"),
    sqlite_autoincrement=True,
)

# The truth about a game, with its seed. Rows are added; only the last can be amended.
log = Table(
    "log",
    metadata,
    _refers_to("game_number", "games.number", primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# A cache of the positions that undo and redo can reach, kept while a game is open.
steps = Table(
    "steps",
    metadata,
    _refers_to("game_number", "games.number", primary_key=True),
    Column("depth", Integer, primary_key=True),
    Column("position", Text, nullable=False),
    Column("moves", Integer, nullable=False),
    sqlite_with_rowid=False,
)

hints = Table(
    "hints",
    metadata,
    _refers_to("game_number", "games.number", primary_key=True),
    Column("ordinal", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("move", Text),
    Column("reason", Text, nullable=False),
    Column("plan", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    _refers_to("game_number", "games.number", primary_key=True),
    # Until there is a result, some worker holds the job for as long as it renews this.
    Column("claimed_at", BigInteger, nullable=False),
    Column("progress", Double, nullable=False),
    Column("result", Text),
    # What is known while the work goes on.
    Column("so_far", Text),
    # From the result, for statistics: the chance at the deal, and how many mistakes were made.
    Column("chance", Double),
    Column("mistakes", Integer),
    # And how many of the moves that were kept came from hints.
    Column("hinted_moves", Integer, nullable=False, server_default="0"),
)

winnable_deals = Table(
    "winnable_deals",
    metadata,
    Column("game", Text, primary_key=True),
    Column("options", Text, primary_key=True),
    Column("seed", Text, primary_key=True),
    # Null for a deal that has not been graded.
    Column("level", Text),
)

high_scores = Table(
    "high_scores",
    metadata,
    _refers_to("player_id", "players.id", primary_key=True),
    Column("period", Text, primary_key=True),
    Column("board", Text, primary_key=True),
    Column("merit", BigInteger, nullable=False),
    _refers_to("game_number", "games.number"),
    Index(None, "period", "board", "merit", "player_id"),
    Index(None, "game_number"),
    sqlite_with_rowid=False,
)

win_rates = Table(
    "win_rates",
    metadata,
    _refers_to("player_id", "players.id", primary_key=True),
    Column("period", Text, primary_key=True),
    Column("board", Text, primary_key=True),
    Column("merit", BigInteger, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Index(None, "period", "board", "merit", "player_id"),
    sqlite_with_rowid=False,
)

tallies = Table(
    "tallies",
    metadata,
    _refers_to("player_id", "players.id", primary_key=True),
    Column("game", Text, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("best_score", Integer),
    Column("best_millis", BigInteger),
    Column("fewest_moves", Integer),
    Column("other_played", Integer, nullable=False),
    Column("other_won", Integer, nullable=False),
    sqlite_with_rowid=False,
)

awards = Table(
    "awards",
    metadata,
    _refers_to("player_id", "players.id", primary_key=True),
    Column("award", Text, primary_key=True),
    Column("earned_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# `DayWon` explains the columns.
days_won = Table(
    "days_won",
    metadata,
    _refers_to("player_id", "players.id", primary_key=True),
    Column("day", Text, primary_key=True),
    Column("won_at", BigInteger, nullable=False),
    Column("in_time", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

daily_deals = Table(
    "daily_deals",
    metadata,
    Column("day", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("level", Text),
    # Only those that differ from the game's defaults.
    Column("options", Text, primary_key=True, server_default=""),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    _refers_to("game_number", "games.number"),
    # As it was when it was sent: the sender's earlier games may be gone since.
    _flag("second_try"),
    # A cache, in JSON.
    Column("pace", Text),
    Index(None, "game_number", unique=True),
)

races = Table(
    "races",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("limit_seconds", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("starts_at", BigInteger),
    Column("finished_at", BigInteger),
    Column("rematch_id", Text),
    # Its host has opened it to everybody.
    _flag("listed"),
    # For a quick race: when it starts by itself, and the winnable deal found for it meanwhile.
    Column("gathers_until", BigInteger),
    Column("seed", Text),
    # It is over, somebody won it, and only people took part.
    _flag("ranked"),
    Column("seats", Integer, nullable=False, server_default="8"),
    # Only its members see the room.
    Column("audience", Text),
    Index(None, "finished_at"),
    _index_where_set("races", "rematch_id"),
    _index_where_set("races", "audience"),
)

racers = Table(
    "racers",
    metadata,
    Column("race_id", Text, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    _refers_to("player_id", "players.id", primary_key=True),
    # The lowest seat is the host's.
    Column("seat", Integer, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Column("game_number", BigInteger, ForeignKey("games.number", ondelete="CASCADE")),
    # Both null until the race is over. First place alone is no win: all may have given up.
    Column("place", Integer),
    Column("won", Boolean),
    # For a bot whose moves are not stored yet: from when any server may work them out.
    Column("plan_due_at", BigInteger),
    # For a rated seat: greater than in any earlier race of this race's players.
    Column("rating_order", Integer),
    # Caches: the rating after the race, and how far the race moved it.
    Column("rating", Integer),
    Column("rating_change", Integer),
    Column("nickname", Text),
    Index(None, "player_id", "seen_at"),
    Index(None, "game_number"),
    _index_where_set("racers", "plan_due_at"),
    _index_where_set("racers", "player_id", "rating_order"),
)

# Those whom a room's host has removed, and who cannot come back.
race_removals = Table(
    "race_removals",
    metadata,
    Column("race_id", Text, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    _refers_to("player_id", "players.id", primary_key=True),
    Index(None, "player_id"),
    sqlite_with_rowid=False,
)

# The latest quick race of each variant. Those who ask at once queue on its row.
race_queues = Table(
    "race_queues",
    metadata,
    Column("name", Text, primary_key=True),
    Column("race_id", Text, nullable=False),
    sqlite_with_rowid=False,
)

# What a bot will do and when, with its game after each move. The race's end puts them in the log.
bot_moves = Table(
    "bot_moves",
    metadata,
    _refers_to("game_number", "games.number", primary_key=True),
    Column("at", BigInteger, primary_key=True),
    Column("move", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("score", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("position", Text, nullable=False),
    sqlite_with_rowid=False,
)

ratings = Table(
    "ratings",
    metadata,
    _refers_to("player_id", "players.id", primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("races", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# What a browser stamps its offline games with. A player has more than one after a guest joins them.
offline_keys = Table(
    "offline_keys",
    metadata,
    Column("key", Text, primary_key=True),
    _refers_to("player_id", "players.id"),
    Index(None, "player_id"),
)

# Winnable seeds that have left the ready deals for good, since browsers hold them.
offline_deals = Table(
    "offline_deals",
    metadata,
    Column("game", Text, primary_key=True),
    Column("options", Text, primary_key=True),
    Column("seed", Text, primary_key=True),
    Column("level", Text),
)

# `Puzzle` explains the columns. Positions are packed, one to a line.
puzzles = Table(
    "puzzles",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("record", Text, nullable=False),
    Column("holding", Text, nullable=False),
    Column("solved", Text, nullable=False),
    Column("solution", Text, nullable=False),
    Column("rating", Double, nullable=False),
    Column("tries", Integer, nullable=False),
    # Set for a mistake in that game. Only its player gets the puzzle.
    Column("game_number", BigInteger, ForeignKey("games.number", ondelete="CASCADE")),
    Column("sequel", Text, nullable=False, server_default=""),
    Column("theme", Text),
    Index(None, "game_number"),
    sqlite_autoincrement=True,
)

# Games whose mistakes have been searched for puzzles, with or without a find.
puzzle_sources = Table(
    "puzzle_sources", metadata, _refers_to("game_number", "games.number", primary_key=True)
)

puzzle_tries = Table(
    "puzzle_tries",
    metadata,
    Column("id", Text, primary_key=True),
    _refers_to("player_id", "players.id"),
    _refers_to("puzzle", "puzzles.number"),
    Column("again", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("moves", Text, nullable=False),
    Column("status", Text, nullable=False),
    # For a rated answer: 1 for its player's first, and so on; their new rating, and its change.
    Column("ordinal", Integer),
    Column("rating", Double),
    Column("change", Double),
    Index(None, "player_id", "ordinal"),
    Index(None, "puzzle", "player_id"),
)

# The positions of lessons that a player has done, numbered from 1 in each lesson.
lesson_ticks = Table(
    "lesson_ticks",
    metadata,
    _refers_to("player_id", "players.id", primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("done_at", BigInteger, nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # Of its invitation. No hash, since the organiser shows it again and again.
    Column("code", Text, nullable=False, unique=True),
    _refers_to("organiser_id", "players.id"),
    # A JSON list of games with their options.
    Column("games", Text, nullable=False),
    Column("level", Text),
    Column("deals", Integer, nullable=False),
    _flag("closed"),
    Index(None, "organiser_id"),
)

# A player has one row in a club that is not `left_at`. Others stay for the sake of past rounds.
club_members = Table(
    "club_members",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("player_id", BigInteger, ForeignKey("players.id", ondelete="SET NULL")),
    Column("nickname", Text, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
    Column("left_at", BigInteger),
    # Set for a member whom the organiser made. It signs them in while they have no password.
    Column("card_hash", Text, unique=True),
    Index(None, "club_id", "left_at"),
    Index(None, "player_id"),
    sqlite_autoincrement=True,
)

# A club's last round is open, and all others are over.
club_rounds = Table(
    "club_rounds",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("opened_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
    _flag("is_over"),
    Index(None, "club_id", "number", unique=True),
    Index(None, "is_over", "club_id"),
    sqlite_autoincrement=True,
)

club_deals = Table(
    "club_deals",
    metadata,
    Column("id", Serial, primary_key=True),
    _refers_to("round_id", "club_rounds.id"),
    Column("number", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("level", Text),
    # Null until its first player asks for it.
    Column("seed", Text),
    Index(None, "round_id", "number", unique=True),
    sqlite_autoincrement=True,
)

club_tries = Table(
    "club_tries",
    metadata,
    _refers_to("deal_id", "club_deals.id", primary_key=True),
    _refers_to("member_id", "club_members.id", primary_key=True),
    _refers_to("game_number", "games.number"),
    # Both null until the round is over, and for good if the member had left by then.
    Column("points", Integer),
    Column("won", Boolean),
    Index(None, "member_id"),
    Index(None, "game_number"),
    sqlite_with_rowid=False,
)

# Who was a member when a round ended, with their total.
club_results = Table(
    "club_results",
    metadata,
    _refers_to("round_id", "club_rounds.id", primary_key=True),
    _refers_to("member_id", "club_members.id", primary_key=True),
    Column("points", Integer, nullable=False),
    Index(None, "member_id"),
    sqlite_with_rowid=False,
)

# The guests that a shared device can switch to without their cards.
device_players = Table(
    "device_players",
    metadata,
    _refers_to("device_id", "devices.id", primary_key=True),
    _refers_to("player_id", "players.id", primary_key=True),
    Index(None, "player_id"),
    sqlite_with_rowid=False,
)
