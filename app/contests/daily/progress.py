"""How a player has done at one daily deal, and the words to tell others of it."""

from datetime import date

from pydantic import BaseModel, Field

from app import clock
from app.contests.daily.deals import Tries
from app.play.daily_credit import Credit, credit_of, is_retry, note_on
from app.play.outcome import outcome_of
from app.play.state import StoredGame
from app.play.summary import Summary, summary_of
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.history import Status
from app.rules.serialization import unpack

_OFF_THE_BOARD = {
    Credit.STREAK: " (after the board closed)",
    Credit.TOO_LATE: " (unranked)",
    Credit.UNRANKED: " (unranked)",
}


class DealProgress(BaseModel):
    game: str
    options: dict[str, str]
    path: str = Field(description="Of the deal's own page, with its board.")
    yours: Summary | None
    result: str | None = Field(description="A line to paste into a chat. It gives no card away.")
    credit: Credit | None = Field(description="What `yours` counts for, once over.")
    reached: str | None = Field(description="Its score or progress, in words.")
    note: str | None = Field(description="Why `yours` is not on the board.")
    open_game_id: str | None = Field(description="A game of this deal to continue.")
    can_retry: bool = Field(description="Today's first try was lost, and no retry is won.")

    @property
    def rules(self) -> Game:
        return game_for(self.game, self.options)

    @property
    def is_won(self) -> bool:
        return self.yours is not None and self.yours.status is Status.WON

    @property
    def is_begun(self) -> bool:
        return self.yours is not None and not self.yours.untouched


def progress_at(rules: Game, day: date, tries: Tries) -> DealProgress:
    mine = max(tries.games, key=_worth_showing, default=None)
    return DealProgress(
        game=rules.id,
        options=rules.options,
        path=deal_path(rules, day),
        yours=summary_of(mine) if mine else None,
        result=result_line(mine) if mine else None,
        credit=credit_of(mine) if mine else None,
        reached=_reached(mine) if mine and mine.has_known_rules else None,
        note=note_on(mine) if mine else None,
        open_game_id=next((game.id for game in tries.games if game.playing), None),
        can_retry=day == clock.today() and tries.can_retry,
    )


def deal_path(rules: Game, day: date | str) -> str:
    options = "".join(f"&option={name}:{value}" for name, value in rules.changed_options.items())
    return f"/daily/{rules.id}?day={day}{options}"


def result_line(game: StoredGame) -> str | None:
    credit = credit_of(game)
    if credit is None or credit is Credit.NOT_PLAYED or not game.has_known_rules:
        return None
    rules = game.rules
    remark = " (on another try)" if is_retry(game) else _OFF_THE_BOARD.get(credit, "")
    preset = next((p.name for p in rules.presets if p.options == rules.changed_options), None)
    name = f"{rules.name} ({preset})" if preset and rules.changed_options else rules.name
    return f"Patience daily {name}, {game.deal_day}\n{figures_line(game, remark)}"


def figures_line(game: StoredGame, remark: str = "") -> str:
    minutes, seconds = divmod(game.millis // clock.SECOND, 60)
    outcome = outcome_of(game)
    verdict = f"🏆 {outcome.words}" if outcome.is_win else "🃏 Not this time"
    return f"{verdict}{remark} · {_reached(game)} · {game.moves} moves · {minutes}:{seconds:02}"


def _reached(game: StoredGame) -> str:
    """What orders the game on its board."""
    rules = game.rules
    if rules.ranks_by_progress and game.status != Status.WON:
        return f"{rules.progress(unpack(rules, game.position)):.0%} done"
    return f"score {game.score}"


def _worth_showing(game: StoredGame) -> tuple[bool, ...]:
    """A win, as the calendar counts it; otherwise the first try, unless that was not played."""
    return game.status == Status.WON, not game.untouched, game.ranked, is_retry(game)
