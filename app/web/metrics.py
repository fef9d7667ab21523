"""Prometheus metrics, for servers started with --metrics. Each worker answers for all."""

import asyncio
import os
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import psutil
from fastapi import FastAPI, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

# The library reads this as it is imported, and then keeps each process's figures in that folder.
_SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SAMPLE_SECONDS = 1
_METHODS = ("GET", "HEAD", "POST", "PATCH", "DELETE")
_BUCKETS = (0.005, 0.025, 0.1, 0.5, 2.5)
# Each is read from the application's state.
_GAUGES: dict[str, tuple[str, Callable[[Any], float]]] = {
    "patience_streams": ("Open event streams.", lambda state: state.streams.total),
    "patience_hints_waiting": ("Hints in the queue.", lambda state: state.services.hinter.waiting),
    "patience_solver_waiting": (
        "Other solver jobs in the queue.",
        lambda state: state.services.solvers.waiting,
    ),
    "patience_deals_waiting": (
        "Players who wait for a winnable deal.",
        lambda state: state.services.winnable.waiting,
    ),
    "patience_solver_processes": (
        "Solver processes that are running.",
        lambda state: sum(pool.processes for pool in state.services.pools),
    ),
    "process_resident_memory_bytes": (
        "Memory of the web processes.",
        lambda _: psutil.Process().memory_info().rss,
    ),
}


@contextmanager
def shared_by_workers() -> Iterator[None]:
    """For the workers that are started meanwhile."""
    with tempfile.TemporaryDirectory(prefix="patience-metrics-") as folder:
        os.environ[_SHARED_FOLDER] = folder
        yield


def forget_worker(pid: int | None) -> None:
    """Its gauges leave the sums. What it counted stays."""
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


class Metrics:
    def __init__(self, app: FastAPI) -> None:
        self._state = app.state
        self._registry = CollectorRegistry()
        own = None if _SHARED_FOLDER in os.environ else self._registry
        if own is None:
            multiprocess.MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        self._requests = Histogram(
            "patience_request_seconds",
            "Time until the answer starts.",
            ["method", "route", "status"],
            buckets=_BUCKETS,
            registry=own,
        )
        self._gauges = [
            (Gauge(name, meaning, registry=own, multiprocess_mode="livesum"), read)
            for name, (meaning, read) in _GAUGES.items()
        ]
        self._cpu = Counter("process_cpu_seconds", "CPU time of the web processes.", registry=own)
        self._cpu_counted = 0.0
        app.add_api_route("/metrics", self._answer, include_in_schema=False)

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        known = method if method in _METHODS else "other"
        self._requests.labels(known, route, status).observe(seconds)

    @asynccontextmanager
    async def sampling(self) -> AsyncIterator[None]:
        """Keeps this worker's gauges fresh, for when another one is asked."""

        async def keep_sampling() -> None:
            while True:
                self._sample()
                await asyncio.sleep(_SAMPLE_SECONDS)

        task = asyncio.create_task(keep_sampling())
        try:
            yield
        finally:
            task.cancel()
            forget_worker(os.getpid())

    def _sample(self) -> None:
        for gauge, read in self._gauges:
            gauge.set(read(self._state))
        used = time.process_time()
        self._cpu.inc(used - self._cpu_counted)
        self._cpu_counted = used

    async def _answer(self) -> Response:
        self._sample()
        return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_LATEST)
