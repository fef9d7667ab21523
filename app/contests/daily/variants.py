"""Which games and options have a daily deal, and the three that a player is offered."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import Connection, select

from app import clock
from app.db.tables import games
from app.errors import Refusal
from app.messages import _
from app.rules import RULES_VERSION
from app.rules.game import Game
from app.rules.games import GAMES, game_for, stored_game
from app.rules.options import format_options

_WITH_EVERY_PRESET = ("klondike", "spider")
_FOR_A_NEWCOMER = ("klondike", "spider", "tripeaks")
_LOOKED_AT = 100


def variants_of(game_id: str) -> list[Game]:
    """The default options come first."""
    presets = GAMES[game_id].presets if game_id in _WITH_EVERY_PRESET else ()
    return [game_for(game_id, preset.options) for preset in presets] or [game_for(game_id)]


def daily_variants() -> list[Game]:
    return [rules for game_id in GAMES for rules in variants_of(game_id)]


def check_variant(rules: Game) -> Game:
    variants = variants_of(rules.id)
    if rules not in variants:
        choices = "; ".join(format_options(variant.options) for variant in variants)
        raise Refusal(
            "no_daily_deal",
            _(
                "{game} has no daily deal with these options. Choose from: {choices}.",
                game=rules.name,
                choices=choices,
            ),
        )
    return rules


def picks_for(connection: Connection, player_id: int | None) -> list[Game]:
    """Three different games: those played most of late, each as it is usually played.

    Only ranked play before today counts, since nothing can add to that during the day: games that
    arrive from offline play, an import or a guest are unranked.
    """
    midnight = clock.end_of(clock.today() - timedelta(days=1))
    query = (
        select(*games.c["game", "options"])
        .filter_by(player_id=player_id, rules_version=RULES_VERSION)
        .where(games.c.started_at < midnight, games.c.game.in_(GAMES))
        .where(games.c.counted | (games.c.ranked & games.c.deal_day.is_not(None)))
        .order_by(games.c.number.desc())
        .limit(_LOOKED_AT)
    )
    played = [stored_game(*row) for row in connection.execute(query).all()]
    # Ties keep the newcomer's order, so that playing all three each day does not shuffle them.
    counts = Counter(dict.fromkeys(_FOR_A_NEWCOMER, 0))
    counts.update(rules.id for rules in played)
    return [
        _usual_variant(game_id, (rules for rules in played if rules.id == game_id))
        for game_id, _ in counts.most_common(len(_FOR_A_NEWCOMER))
    ]


def _usual_variant(game_id: str, played: Iterable[Game]) -> Game:
    variants = variants_of(game_id)
    counts = Counter(
        max(variants, key=lambda variant: len(variant.options.items() & rules.options.items()))
        for rules in played
    )
    return max(variants, key=counts.__getitem__)
