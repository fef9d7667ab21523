"""How a player has done at one daily deal, and the words to tell others of it."""

from datetime import date

from pydantic import BaseModel, Field

from app import clock
from app.contests.daily.deals import Tries
from app.message_field import MessageText
from app.messages import _, joined, ngettext
from app.play.daily_credit import Credit, credit_of, is_retry, note_on
from app.play.outcome import outcome_of
from app.play.state import StoredGame
from app.play.summary import Summary, summary_of
from app.rules.game import Game
from app.rules.games import game_for
from app.rules.history import Status
from app.rules.serialization import unpack
from app.values import percent

_OFF_THE_BOARD = {
    Credit.STREAK: _("(after the board closed)"),
    Credit.TOO_LATE: _("(unranked)"),
    Credit.UNRANKED: _("(unranked)"),
}


class DealProgress(BaseModel):
    game: str
    options: dict[str, str]
    path: str = Field(description="Of the deal's own page, with its board.")
    yours: Summary | None
    result: MessageText | None = Field(
        description="A line to paste into a chat. It gives no card away."
    )
    credit: Credit | None = Field(description="What `yours` counts for, once over.")
    reached: MessageText | None = Field(description="Its score or progress, in words.")
    note: MessageText | None = Field(description="Why `yours` is not on the board.")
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
    remark = _("(on another try)") if is_retry(game) else _OFF_THE_BOARD.get(credit, "")
    preset = next((p.name for p in rules.presets if p.options == rules.changed_options), None)
    is_named = preset and rules.changed_options
    name = _("{game} ({options})", game=rules.name, options=preset) if is_named else rules.name
    # Translators: The first line of a result that is pasted into a chat. {day} is like 2030-01-31.
    heading = _("Patience daily {game}, {day}", game=name, day=game.deal_day)
    return joined("\n", [heading, figures_line(game, remark)])


def figures_line(game: StoredGame, remark: str = "") -> str:
    minutes, seconds = divmod(game.millis // clock.SECOND, 60)
    outcome = outcome_of(game)
    verdict = ["🏆", outcome.words] if outcome.is_win else ["🃏", _("Not this time")]
    moves = ngettext("{count} move", "{count} moves", game.moves)
    time = f"{minutes}:{seconds:02}"
    return joined(" · ", [joined(" ", [*verdict, remark]), _reached(game), moves, time])


def _reached(game: StoredGame) -> str:
    """What orders the game on its board."""
    rules = game.rules
    if rules.ranks_by_progress and game.status != Status.WON:
        return _("{percent} done", percent=percent(rules.progress(unpack(rules, game.position))))
    return _("score {score}", score=game.score)


def _worth_showing(game: StoredGame) -> tuple[bool, ...]:
    """A win, as the calendar counts it; otherwise the first try, unless that was not played."""
    return game.status == Status.WON, not game.untouched, game.ranked, is_retry(game)
