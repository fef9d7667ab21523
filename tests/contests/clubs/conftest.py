import pytest

from tests.support.clubs import new_member, open_club
from tests.support.site import winning_deck


@pytest.fixture
def searches(site, monkeypatch):
    """Every deal that is asked for is Golf's known win. Lists the games asked for."""
    asked = []

    async def take(rules, **_):
        asked.append(rules.id)
        return winning_deck("golf")

    monkeypatch.setattr(site.services.winnable, "take", take)
    return asked


@pytest.fixture
def club(time, searches, ann):
    """Ann's."""
    ann.register("Ann")
    return open_club(ann)


@pytest.fixture
def member(site, ann, club):
    return lambda nickname: new_member(site, ann, club, nickname)
