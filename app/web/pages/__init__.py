"""HTML pages. A GET creates nothing: changes go through the API, from the page's script."""

from app.web.pages import (
    account,
    admin,
    challenges,
    crawlers,
    daily,
    history,
    leaderboards,
    lobby,
    offline,
    profiles,
    puzzles,
    races,
    reference,
    replay,
    rules,
    solve,
    statistics,
    table,
)

_MODULES = (
    lobby,
    table,
    replay,
    rules,
    leaderboards,
    statistics,
    profiles,
    history,
    account,
    daily,
    challenges,
    races,
    puzzles,
    solve,
    offline,
    reference,
    admin,
    crawlers,
)
ROUTERS = tuple(module.router for module in _MODULES)
