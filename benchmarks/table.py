"""How quickly the table answers, how smoothly it moves, and how much it downloads.

python -m benchmarks.table
"""

import os
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from tests.support import browsing, server, table, wins

# The tests' helpers carry no annotations.
support: Any = (browsing, server, table, wins)
LATENCY_MS = 300
SLOWDOWN = 4
SETTLE_MS = 1200

# A message posted from a frame's callback arrives once that frame has been painted.
_TIME_FIRST_FRAME = """() => {
    window.delays = [];
    addEventListener("pointerup", ({ timeStamp }) => {
        const places = () => [...document.querySelectorAll(".card-body")]
            .map((body) => body.getBoundingClientRect()).map(({ x, y }) => x + 1000 * y).sort().join();
        const before = places();
        const look = () => {
            if (places() === before) return requestAnimationFrame(look);
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => delays.push(performance.now() - timeStamp);
            port2.postMessage(null);
        };
        requestAnimationFrame(look);
    }, { capture: true });
}"""
_NOTE_LONG_TASKS = """
    window.longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries()))
        .observe({ type: "longtask" });
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...given) {
        window.dealtAt ??= new Promise((now) => requestAnimationFrame(() => now(performance.now())));
        return animate.apply(this, given);
    };
"""
_TAKE_LONG_TASKS = "longTasks.splice(0).map(({ startTime, duration }) => [startTime, duration])"
