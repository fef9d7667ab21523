"""Whatever the OpenAPI description allows or forbids, the answer is never a server error."""

from contextlib import ExitStack

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from app.deals.supply import WinnableDeals
from app.levels import Deal
from tests.support.client import ok
from tests.support.clubs import open_club
from tests.support.racing import open_race
from tests.support.site import hosting

EXAMPLES = 4
CHECKS = [not_a_server_error, response_schema_conformance]
# With a real id these would never end.
STREAMS = "/events"


@pytest.fixture(autouse=True)
def _deals_without_solving(monkeypatch):
    async def take(self, game, **_):
        return "1"

    async def take_graded(self, game, level=None, **_):
        return Deal("1", level)

    monkeypatch.setattr(WinnableDeals, "take", take)
    monkeypatch.setattr(WinnableDeals, "take_graded", take_graded)


@pytest.fixture
def sites(request, sqlite_url):
    """One on each database. Both get the same requests, as making them up takes longest."""
    urls = [sqlite_url]
    if request.config.getoption("postgres"):
        urls.append(request.getfixturevalue("postgres_url"))
    with ExitStack() as stack:
        yield [stack.enter_context(hosting(url)) for url in urls]


def fill(site):
    """A player's cookie, and the ids of things that exist."""
    ann, bob = site.visitor(), site.visitor()
    finished = ann.play(ann.deal("golf"), "draw", "resign")
    ann.register("Ann")
    real_ids = {
        "club_id": [open_club(ann).rpartition("/")[2]],
        "number": [1],
        "member_id": [1, 2],
        "game_id": [ann.deal("golf")["id"], finished["id"], bob.deal("golf")["id"]],
        "race_id": [open_race(ann, bob).rpartition("/")[2]],
        "challenge_id": [ok(ann.ask(finished, "challenge"), 201)["id"]],
    }
    return f"patience={ann.cookies['patience']}", real_ids


@pytest.mark.long
def test_no_request_gets_a_server_error(sites):
    schema = schemathesis.openapi.from_dict(sites[0].app.openapi())
    filled = {site.url: fill(site) for site in sites}
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 40
    # Deleting comes last, so that the rest are asked by a player who exists.
    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
        for mode in GenerationMode:
            fuzz(filled, operation, mode)


def fuzz(filled, operation, mode):
    takes_input = operation.body or operation.query or operation.path_parameters
    if mode is GenerationMode.NEGATIVE and not (operation.body or operation.query):
        return

    @settings(
        max_examples=EXAMPLES if takes_input else 1,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode), st.integers(0, 11))
    def ask(case, choice):
        made_up = dict(case.path_parameters or {})
        for url, (cookie, real_ids) in filled.items():
            for name in made_up.keys() & real_ids.keys():
                if not operation.path.endswith(STREAMS):
                    choices = [*real_ids[name], made_up[name]]
                    case.path_parameters[name] = choices[choice % len(choices)]
            response = case.call(base_url=url, headers={"Cookie": cookie}, timeout=240)
            case.validate_response(response, checks=CHECKS)

    ask()
