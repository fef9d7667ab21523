"""How quickly the table answers, how smoothly it moves, and how much it downloads.

python -m benchmarks.table
"""

# The tests' helpers carry no annotations.
# mypy: allow-untyped-calls

import json
import os
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browsing import PHONE, launch
from tests.support.server import serving
from tests.support.table import Table, card, pile
from tests.support.wins import known_win

LATENCY_MS = 300
SLOWDOWN = 4
# Long enough for any animation to end.
REST_MS = 1200

# A message posted from a frame's callback arrives once that frame has been painted.
_TIME_FIRST_FRAMES = """() => {
    window.delays = [];
    const sizes = () => [...document.querySelectorAll("[data-pile]")]
        .map((pile) => pile.childElementCount).join();
    addEventListener("pointerup", ({ timeStamp }) => {
        const before = sizes();
        const look = () => {
            if (sizes() === before) return requestAnimationFrame(look);
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => delays.push(performance.now() - timeStamp);
            port2.postMessage(null);
        };
        requestAnimationFrame(look);
    }, { capture: true });
}"""
# The board starts to watch its size in the task that lays out the cards.
_MARK_THE_DEAL = """
    const { observe } = ResizeObserver.prototype;
    ResizeObserver.prototype.observe = function (...given) {
        performance.mark("begin");
        return observe.apply(this, given);
    };
"""


@contextmanager
def phone(browser: Browser, url: str) -> Iterator[Page]:
    device: dict[str, Any] = PHONE
    with closing(browser.new_context(base_url=url, **device)) as context:
        yield context.new_page()


def first_frames(page: Page, count: int) -> list[float]:
    """From lifting the finger to the end of the first frame that shows the move."""
    seed, moves = known_win("klondike")
    table = Table.deal(page, "klondike", seed)
    network = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    table.devtools.send("Network.enable")
    table.devtools.send("Network.emulateNetworkConditions", network | {"latency": LATENCY_MS})
    page.wait_for_timeout(REST_MS)
    page.evaluate(_TIME_FIRST_FRAMES)
    table.play_all(moves[:count], by="swipe")
    delays: list[float] = page.evaluate("delays")
    return delays


def longest_task(browser: Browser, page: Page, action: Callable[[], object]) -> tuple[float, float]:
    """On the page's thread, from the task that sets the mark `begin`: CPU time and wall time."""
    browser.start_tracing(page=page, categories=["toplevel", "blink.user_timing"])
    action()
    page.wait_for_timeout(REST_MS)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    begin = next(event for event in events if event["name"] == "begin")
    tasks = [
        event
        for event in events
        if (event["pid"], event["tid"]) == (begin["pid"], begin["tid"])
        and event["name"].endswith("RunTask")
        and event["ts"] + event.get("dur", 0) >= begin["ts"]
    ]
    cpu, wall = (max(task.get(kind, 0) for task in tasks) / 1000 for kind in ("tdur", "dur"))
    return cpu, wall


def slow_deal_and_drag(browser: Browser, page: Page, game: str) -> list[tuple[float, float]]:
    seed, moves = known_win(game)
    table = Table.deal(page, game, seed)
    table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.add_init_script(_MARK_THE_DEAL)
    deal = longest_task(browser, page, page.reload)
    text, target = moves[0].split("-")
    start, end = table.centres(card(text), pile("f1" if target == "f" else target))

    def drag() -> None:
        page.evaluate("performance.mark('begin')")
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=40)
        page.mouse.up()

    return [deal, longest_task(browser, page, drag)]


def downloaded(page: Page) -> int:
    """Bytes on the wire for a new game: the dealing page, the deal, and the table."""
    sizes: list[int] = []
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.goto("/play/klondike")
    Table(page)
    page.wait_for_timeout(REST_MS)
    devtools.detach()
    return sum(sizes)


@click.command()
@click.option("--moves", default=40, show_default=True, help="Moves to time.")
@click.option("--rounds", default=3, show_default=True, help="Deals and drags of each game.")
def main(moves: int, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        with sync_playwright() as playwright, closing(launch(playwright)) as browser:
            measure(browser, server.url, moves, rounds)
        click.echo(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


def measure(browser: Browser, url: str, moves: int, rounds: int) -> None:
    with phone(browser, url) as page:
        for visit in ("First", "Second"):
            click.echo(f"{visit} visit: {downloaded(page) / 1000:.1f} KB")
    with phone(browser, url) as page:
        delays = first_frames(page, moves)
    click.echo(
        f"Input to first moved frame, {len(delays)} moves at {LATENCY_MS} ms of latency: "
        f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms"
    )
    for game in ("klondike", "freecell"):
        found = []
        for _ in range(rounds):
            with phone(browser, url) as page:
                found.append(slow_deal_and_drag(browser, page, game))
        for name, results in zip(("deal", "drag"), zip(*found, strict=True), strict=True):
            cpu, wall = map(statistics.median, zip(*results, strict=True))
            click.echo(
                f"Longest task in a {game} {name}, CPU slowed {SLOWDOWN} times: "
                f"{cpu:.0f} ms of CPU, {wall:.0f} ms on the wall (medians)"
            )


if __name__ == "__main__":
    main()
