"""What only a real `patience serve` shows: its flags, its socket and its workers."""

import asyncio
import re
import socket
import time
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from starlette.responses import PlainTextResponse
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.cli import flags
from app.cli.serve import serve
from app.cli.supervisor import ANSWER_SECONDS
from app.web.assets import asset_url
from app.web.middleware.proxies import behind_proxies
from tests.support.client import Client, until
from tests.support.server import QUIET, serving, wait_for

FORWARDED = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}
WARNING = "which is not in --trusted-proxies"


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def test_a_named_site_in_its_own_time_zone_behind_a_proxy_that_was_not_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    # At any moment, one of these two is in another day than UTC.
    zone = "Pacific/Kiritimati" if datetime.now(ZoneInfo("UTC")).hour >= 11 else "Etc/GMT+12"
    settings = ("--site-name", "Ann & <Bob>", "--timezone", zone.lower())
    options = (*QUIET, *settings, "--trusted-proxies", "192.0.2.9")
    with serving(tmp_path, flags=options, cwd=tmp_path) as server, Client(server.url) as ann:
        # The searches load only in the solver's processes.
        imported = set(re.findall(r"^import time:.* (\w+)$", server.log, re.MULTILINE))
        assert imported & {"fastapi", "numba", "numpy"} == {"fastapi"}

        page = ann.get(f"{server.url}/").text
        assert re.search(r"<title>.* · Ann &amp; &lt;Bob&gt;</title>", page)
        # The search box knows it as a name of games.
        assert "Patience" not in re.sub(r'data-(any-game|names)="[^"]*"', "", page)
        manifest = ann.get(server.url + asset_url("manifest.webmanifest"))
        assert manifest.json()["name"] == "Ann & <Bob>"
        assert manifest.headers["cache-control"] == "no-cache"
        assert ann.read("/daily")["day"] == datetime.now(ZoneInfo(zone)).date().isoformat()

        assert WARNING not in server.log
        for _ in range(2):
            assert "strict-transport-security" not in ann.get("/rules", headers=FORWARDED).headers
        assert server.log.count(f"127.0.0.1, {WARNING}") == 1


@pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6")
def test_every_ipv6_interface_means_ipv4_too_and_a_local_proxy_is_believed(tmp_path):
    with serving(tmp_path, flags=(*QUIET, "--host", "::")) as server:
        for host in ("127.0.0.1", "[::1]"):
            answer = httpx.get(f"http://{host}:{server.port}/healthz", headers=FORWARDED)
            assert "strict-transport-security" in answer.raise_for_status().headers
        assert WARNING not in server.log


@pytest.mark.parametrize(
    ("typed", "trusted", "untrusted"),
    [
        ("172.18.0.1/16", ["172.18.3.4", "::ffff:172.18.3.4"], ["172.19.0.1"]),
        (" 10.0.0.1, fd00::1/64,", ["10.0.0.1", "fd00::2"], ["10.0.0.2", "::ffff:10.0.0.2"]),
        ("*", ["192.0.2.1"], []),
        ("", [], ["127.0.0.1"]),
    ],
)
def test_trusted_proxies_mean_to_uvicorn_what_they_mean_to_people(typed, trusted, untrusted):
    hosts = ProxyHeadersMiddleware(None, flags.proxies(typed)).trusted_hosts
    assert [host for host in trusted + untrusted if host in hosts] == trusted


@pytest.mark.parametrize("trusted", ["*", "127.0.0.1"])
@pytest.mark.parametrize("forwarded", [["192.0.2.9, 192.0.2.1"], ["192.0.2.9", "192.0.2.1"]])
def test_an_address_that_the_client_put_before_the_proxys_is_not_believed(trusted, forwarded):
    async def echo(scope, receive, send):
        await PlainTextResponse(scope["client"][0])(scope, receive, send)

    transport = httpx.ASGITransport(behind_proxies(echo, flags.proxies(trusted)))
    headers = [("X-Forwarded-For", value) for value in forwarded]
    request = httpx.AsyncClient(transport=transport).get("http://test/", headers=headers)
    assert asyncio.run(request).text == "192.0.2.1"


@pytest.mark.parametrize(("variable", "port"), [("9000", 9000), ("tcp://192.0.2.7:80", 8000)])
def test_the_port_that_kubernetes_sets_for_a_service_is_ignored(monkeypatch, variable, port):
    monkeypatch.setenv("PATIENCE_PORT", variable)
    assert serve.make_context("serve", []).params["port"] == port


def test_both_compose_files_publish_the_port_of_one_variable():
    texts = [file.read_text() for file in Path(__file__).parents[2].glob("compose*.yaml")]
    assert [re.findall(r"\$\{(\w+):-8000\}", text) for text in texts] == [["PATIENCE_PORT"]] * 2


@pytest.mark.postgres
def test_slow_workers_share_requests_and_metrics_and_a_lost_one_is_replaced(
    postgres_url, tmp_path, monkeypatch
):
    def scraped(name, **labels):
        families = text_string_to_metric_families(httpx.get(f"{server.url}/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    def memory_in_workers(of):
        return round(scraped("process_resident_memory_bytes") / of.memory_info().rss)

    starts = tmp_path / "starts"
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys, time\n"
        "if '--multiprocessing-fork' in sys.argv:\n"
        f"    with open({str(starts)!r}, 'a') as file: print(os.getpid(), file=file)\n"
        "    time.sleep(6)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    options = (*QUIET, "--workers", "2", "--metrics")
    with serving(tmp_path, database=f"{postgres_url}?password=sesame", flags=options) as server:
        one, other = (psutil.Process(int(pid)) for pid in starts.read_text().split())
        wait_for(lambda: memory_in_workers(of=one) == memory_in_workers(of=other) == 2)
        for resting in (one, other):
            resting.suspend()
            httpx.get(f"{server.url}/api/rules")
            resting.resume()
        assert scraped("patience_request_seconds_count", route="/api/rules") == 2

        with Client(server.url, headers={"Connection": "close"}) as ann:
            game = ann.deal(seed="1")
            with ann.events(f"/games/{game['id']}") as events:
                ann.play(game, *["draw"] * 20)
                assert until(events, lambda seen: seen["version"] == 20)["moves"] == 20

        # It dies while the supervisor, which asks twice a second, waits for its answer.
        one.suspend()
        time.sleep(1)
        one.kill()
        wait_for(lambda: f"WARNING Worker {one.pid} ended" in server.log, ANSWER_SECONDS / 2)
        assert scraped("patience_request_seconds_count", route="/api/rules") == 2
        folder = Path(other.environ()["PROMETHEUS_MULTIPROC_DIR"])
        assert [len(list(folder.glob(f"gauge_*_{w.pid}.db"))) for w in (one, other)] == [0, 1]
    assert not folder.exists()
    assert "password=***" in server.log
    assert "sesame" not in server.log
