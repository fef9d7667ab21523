"""HTML pages. A GET creates nothing: changes go through the API, from the page's script."""

from app.web.pages import account, daily, history, lobby, replay, rules, standings, table, together

ROUTERS = tuple(
    module.router
    for module in (lobby, table, replay, rules, standings, history, account, daily, together)
)
