import pytest

from tests.support.admin import administrator


@pytest.fixture
def host(site):
    return administrator(site, "Hilda")
