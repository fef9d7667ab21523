"""What a guest stands to lose by signing in as somebody else."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection, case, exists, func, or_, select

from app.contests.clubs.cards import has_card
from app.db.tables import devices, games, high_scores, tallies, win_rates
from app.message_field import MessageText
from app.play.listing import TOUCHED
from app.players.identity import Player
from app.rules.history import Status


class GuestSummary(BaseModel):
    id: int
    name: MessageText
    is_guest: bool
    has_card: bool = Field(description="Of a club. Signing in leaves such a guest as they are.")
    games: int = Field(description="Those with a move.")
    ranked_games: int
    ranked_wins: int
    best_streak: int
    on_boards: bool
    other_devices: int


def guest_summary(connection: Connection, player: Player) -> GuestSummary:
    won = games.c.ranked & (games.c.status == Status.WON.value)
    counts = select(func.count(), func.count(case((games.c.ranked, 1))), func.count(case((won, 1))))
    played, ranked, wins = connection.execute(
        counts.where(games.c.player_id == player.id, TOUCHED)
    ).one()
    streak = select(func.max(tallies.c.best_streak)).filter_by(player_id=player.id)
    rows = (exists().where(table.c.player_id == player.id) for table in (high_scores, win_rates))
    others = (devices.c.player_id == player.id, devices.c.id != player.device_id)
    return GuestSummary(
        id=player.id,
        name=player.name,
        is_guest=player.is_guest,
        has_card=has_card(connection, player.id),
        games=played,
        ranked_games=ranked,
        ranked_wins=wins,
        best_streak=connection.scalar(streak) or 0,
        on_boards=bool(connection.scalar(select(or_(*rows)))),
        other_devices=connection.scalars(select(func.count()).where(*others)).one(),
    )
