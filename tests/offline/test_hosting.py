"""Installing Pyodide, and serving the kit."""

import json

import httpx
import pytest
from click.testing import CliRunner
from limits import parse_many

from app import clock
from app.cli import main
from app.languages.language import language
from app.offline import runtime
from app.rules.games import every_variant
from app.web.limits import Rate
from app.web.offline import cached_pages
from app.web.offline.files import RUNTIME_URL, integrity, runtime_file
from tests.support.admin import administrator, change
from tests.support.racing import open_race
from tests.support.site import hosting


@pytest.fixture
def bare_host(tmp_path, monkeypatch):
    """With neither Pyodide nor npm."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.usefixtures("bare_host")
def test_what_cannot_be_installed_is_named_and_leaves_nothing(tmp_path):
    def complaint(*flags):
        done = CliRunner().invoke(main, ["install-offline", *flags])
        assert (done.exit_code, runtime.runtime_folder().exists()) == (1, False)
        return done.stderr

    assert "npm is not installed" in complaint()
    assert "Cannot read" in complaint("--from", str(tmp_path / "none.tgz"))
    (tmp_path / "npm").write_text("#!/bin/sh\necho no network >&2; exit 1")
    (tmp_path / "npm").chmod(0o755)
    assert "no network" in complaint()
    (tmp_path / "npm").write_text(f"#!/bin/sh\necho other > pyodide-{runtime.VERSION}.tgz")
    assert "its hash differs" in complaint()


@pytest.mark.usefixtures("bare_host")
def test_without_pyodide_the_page_says_what_the_host_must_do(sqlite_url):
    with hosting(sqlite_url) as site:
        assert "patience install-offline" in httpx.get(f"{site.url}/offline").text
        assert httpx.get(f"{site.url}/service-worker.js").status_code == 404


@pytest.mark.usefixtures("pyodide")
def test_the_kit_is_as_listed_and_only_its_worker_may_run_webassembly(sqlite_url, time):
    with hosting(sqlite_url) as site:
        ann = site.visitor()
        ann.register("Annabel")
        ann.base_url = site.url
        listing = ann.get("/offline/kit.json")
        kit = listing.json()
        sent, loosened = 0, []
        for file in [kit["pages"], *kit["files"]]:
            answer = ann.get(file["url"])
            assert integrity(answer.content) == file["sha256"], file["url"]
            sent += answer.num_bytes_downloaded
            if "wasm-unsafe-eval" in answer.headers["content-security-policy"]:
                loosened.append(file["url"])
        assert loosened == [ann.post("/api/offline", json={}).json()["engine"]]
        assert f"{sent / 1e6:.1f} MB" in ann.get("/offline").text
        assert "Annabel" not in ann.get(kit["pages"]["url"]).text
        known = {"If-None-Match": listing.headers["etag"]}
        assert ann.get("/offline/kit.json", headers=known).status_code == 304
        assert ann.get("/offline/files/engine-0123456789ab/patience.zip").status_code == 404

        # Or nodes would disagree, and each restart would make every browser download it again.
        open_race(site.visitor(), site.visitor())
        time.passes(clock.DAY)
        host = administrator(site, "Hilda")
        change(host, notice="Back soon", invite_only=True)
        site.app.state.kits.clear()
        assert ann.get("/offline/kit.json").text == listing.text

        change(host, name="The Den")
        assert "The Den" in ann.get(ann.get("/offline/kit.json").json()["pages"]["url"]).text


@pytest.mark.usefixtures("pyodide")
@pytest.mark.sqlite_only
def test_one_shell_gives_every_variant_its_own_table(site):
    stored = site.run(cached_pages.copies_of_pages(site.app, language("en")))
    [packed] = (text for path, text in stored.items() if path.startswith("/offline/games"))
    shell, parts, variants = json.loads(packed).values()
    pages = site.run(cached_pages._render(site.app, language("en"), cached_pages._tables()))
    assert len(pages) == len(list(every_variant()))
    for variant, page in pages.items():
        filled = zip(variants[variant], shell, strict=True)
        assert "".join(parts[part] + piece for part, piece in filled) == page
    assert len(packed) < len("".join(pages.values())) / 5


def test_the_page_credits_what_it_hands_out_and_advises_apples_users(site):
    page = httpx.get(f"{site.url}/offline").text
    for needed in (
        f"github.com/pyodide/pyodide/tree/{runtime.VERSION}",
        "Mozilla Public License 2.0",
        "github.com/python/cpython",
        "Python Software Foundation License",
        "switch offline play on inside it",
    ):
        assert needed in page


@pytest.mark.usefixtures("pyodide")
def test_a_caller_who_takes_no_gzip_pays_for_the_unpacking(sqlite_url, monkeypatch):
    monkeypatch.setattr(Rate.FILES, "windows", parse_many("300/hour"))
    name = "pyodide.asm.wasm"
    with hosting(sqlite_url, rate_limit=True) as site:
        ann, url = site.visitor(), site.url + RUNTIME_URL + name
        whole, refused = (ann.get(url, headers={"Accept-Encoding": "identity"}) for _ in range(2))
        assert whole.content == ann.get(url).content == runtime_file(name)
        assert refused.status_code == 429
