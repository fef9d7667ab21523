"""The processor time of a page and of a move in some languages, and a first visit's download.

python -m benchmarks.languages en ru

Requests are handed to the application directly, so that no network hides a difference.
"""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict

import httpx

from app.db.migrate import migrate
from app.settings import Settings
from app.web.application import create_app

ROUNDS = 150
PAGES = ("/", "/rules/klondike", "/daily", "/account")


async def download(client: httpx.AsyncClient, path: str) -> int:
    """Compressed bytes of a page, the files that it names, and the modules that those import."""
    waiting, sizes = [client.base_url.join(path)], {}
    while waiting:
        if (url := waiting.pop()) not in sizes:
            answer = await client.get(url)
            sizes[url] = answer.num_bytes_downloaded
            named = r'(?:src|href)="(/static/[^"#]+\.(?:js|css|svg))|(?:from|import) "(\.[^"]+)"'
            waiting += (url.join(a or b) for a, b in re.findall(named, answer.text))
    return sum(sizes.values())


async def measure(client: httpx.AsyncClient, codes: list[str]) -> None:
    game = (await client.post("/api/games", json={"game": "klondike", "seed": "1"})).json()
    table, version = f"/games/{game['id']}", game["version"]
    seconds: dict[tuple[str, str], list[float]] = defaultdict(list)
    # Turn about, so that whatever else the machine does falls on all alike.
    for _ in range(ROUNDS):
        for code in codes:
            client.headers["Patience-Language"] = code
            for what in (*PAGES, "table", "move", "move"):
                began = time.process_time()
                if what == "move":
                    move = {"move": ("draw", "undo")[version % 2], "version": version}
                    answer, version = (
                        await client.post(f"/api{table}/moves", json=move),
                        version + 1,
                    )
                else:
                    answer = await client.get(table if what == "table" else what)
                seconds[code, what].append(time.process_time() - began)
                answer.raise_for_status()
    for (code, what), taken in seconds.items():
        print(f"{code} {what}: {1000 * statistics.median(taken):.2f} ms")
    for code in codes:
        client.headers["Patience-Language"] = code
        sizes = [await download(client, path) / 1000 for path in ("/", table)]
        print(f"{code} download: lobby {sizes[0]:.1f} KB, table {sizes[1]:.1f} KB")


async def main(codes: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        migrate(database := f"sqlite:///{folder}/patience.db")
        app = create_app(Settings(database, rate_limit=False, ready_deals=0))
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")
        async with app.router.lifespan_context(app), client:
            await measure(client, codes)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["en"]))
