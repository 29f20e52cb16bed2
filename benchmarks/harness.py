"""What the benchmarks share: timing a command, opening a site in Chromium, and printing a table."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from lafz.evaluation.browser import launch_chromium
from tests.hosting import Host

LAFZ = (sys.executable, "-m", "lafz")

# A small process in between, because a child's peak memory starts from that of the process that launched it.
_LAUNCHER = """
import json, resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True)
seconds = time.perf_counter() - started
if done.returncode:
    sys.exit(done.stderr.decode())
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([seconds, usage.ru_utime + usage.ru_stime, peak / 1e6]))
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def cost_of(*command: object, runs: int = 1, stdin: bytes = b"") -> Cost:
    """The run with the median time."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    outputs = (
        subprocess.run(launch, input=stdin, stdout=subprocess.PIPE, check=True).stdout for _ in range(runs)
    )
    return sorted(Cost(*json.loads(output)) for output in outputs)[runs // 2]


def time_each(answer: Callable[[str], object], queries: Sequence[str]) -> list[float]:
    """In milliseconds."""
    times = []
    for query in queries:
        began = time.perf_counter()
        answer(query)
        times.append(1000 * (time.perf_counter() - began))
    return times


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@contextmanager
def isolated_page(browser: Browser, site: Path) -> Iterator[Page]:
    """A blank page beside the site's own. Isolation gives it a clock of 5 microseconds rather than 100."""
    host = Host(site)
    host.headers = {
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
    }
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url + "404.html")
        yield page
    host.stop()


def percentile(values: Sequence[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


def print_heading(*columns: str) -> None:
    print()
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*cells: object) -> None:
    """Numbers get three significant figures."""
    shown = (f"{float(f'{cell:.3g}'):,g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(shown) + " |", flush=True)
