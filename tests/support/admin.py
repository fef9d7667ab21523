"""An administrator, as the API sees one."""

from app.admin.administrators import make_admin
from tests.support.client import PASSWORD, ok


def id_of(player):
    return player.read("/account/stake")["id"]


def administrator(site, name):
    player = site.visitor()
    player.register(name)
    player_id = id_of(player)
    with site.database.writing() as connection:
        make_admin(connection, None, player_id)
    return player


def act(admin, call, **fields):
    method, path = call.split()
    return admin.request(method, f"/admin{path}", json={"password": PASSWORD} | fields)


def change(admin, **settings):
    ok(act(admin, "PATCH /site", **settings), 204)


def visit(player, path, **options):
    return player.get(player.base_url.join(path), **options)
