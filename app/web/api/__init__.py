"""The JSON API: a router for each resource."""

from app.web.api import (
    account,
    admin,
    awards,
    challenges,
    club_organisers,
    clubs,
    coach,
    daily,
    deals,
    games,
    health,
    invitations,
    language,
    lessons,
    moves,
    offline,
    players,
    puzzles,
    queues,
    races,
    replays,
    results,
    rules,
    sessions,
    shared_devices,
    standings,
)

# Routes are tried in order, and most requests are moves.
_MODULES = (moves, games, replays, coach, races, daily, challenges, standings, deals)
_RARER = (puzzles, results, awards, players, offline, account, sessions, rules, queues, health)
_CLUBS = (clubs, club_organisers, shared_devices)
ROUTERS = tuple(
    module.router for module in (*_MODULES, *_RARER, *_CLUBS, lessons, invitations, admin, language)
)
