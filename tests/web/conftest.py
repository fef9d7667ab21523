import pytest


@pytest.fixture
def database_url(sqlite_url):
    """What these tests cover happens before any database is reached."""
    return sqlite_url
