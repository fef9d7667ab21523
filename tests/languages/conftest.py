import pytest

from tests.support.pseudo import pseudo_language


@pytest.fixture(scope="module")
def pseudo(tmp_path_factory):
    with pseudo_language(tmp_path_factory.mktemp("locales")):
        yield
