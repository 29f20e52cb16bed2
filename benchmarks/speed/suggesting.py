"""Time for one query, and memory for one model, through each interface and in the peers."""

import statistics
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, Page

import lafz
from benchmarks.harness import chromium, isolated_page, percentile, print_heading, print_row, time_each
from benchmarks.speed import peers
from benchmarks.speed.bench import ENGLISH, SINDHI, SMALL, UNTUNED, Bench

QUERIES = 20_000
PEER_QUERIES = 1_000
DRAFT_LENGTH = 100_000

LOAD = """async (aids) => {
  window.predictor = await (await import("./lafz.js")).load({ aids });
  await predictor.complete;
}"""
ASK = """async ([draft, texts]) => {
  const times = [];
  for (const text of texts) {
    const whole = draft + text;
    whole.charCodeAt(0); // Joins the two parts now, as a text field's value would be.
    const began = performance.now();
    await predictor.suggest(whole);
    times.push(performance.now() - began);
  }
  return times;
}"""


def run(bench: Bench) -> None:
    print_heading("Corpus", "Interface", "Median ms", "Mean ms", "p99 ms", "MB held")
    with chromium() as browser:
        for corpus in [SINDHI, ENGLISH, *UNTUNED, SMALL]:
            site, queries = bench.site(corpus), bench.queries(corpus, QUERIES)
            rows = {
                "Python": (time_each(lafz.load(site).suggest, queries), ""),
                "Chromium, stored model": in_chromium(browser, site, queries, aids=False),
                "Chromium, all aids": in_chromium(browser, site, queries, aids=True),
            }
            if corpus == SINDHI:
                draft = bench.text(corpus.held_out).read_text("utf-8")[:DRAFT_LENGTH].replace("\n", " ")
                for name, aids in {"stored model": False, "all aids": True}.items():
                    rows[f"Chromium, {name}, after {DRAFT_LENGTH:,} characters"] = in_chromium(
                        browser, site, queries, aids=aids, draft=draft
                    )
                pyodide = bench.site(corpus, "pyodide")
                rows["Pyodide, stored model"] = (
                    in_chromium(browser, pyodide, queries[:5000], aids=False)[0],
                    "",
                )
            for name, (times, held) in rows.items():
                print_row(
                    corpus.name,
                    name,
                    statistics.median(times),
                    statistics.fmean(times),
                    percentile(times, 99),
                    held,
                )


def run_peers(bench: Bench) -> None:
    """All answer the same queries from a fresh start, so lafz's times include warming up."""
    print_heading("Corpus", "Predictor", "Queries", "Mean ms", "Times lafz's")
    for corpus in (SINDHI, ENGLISH):
        queries = bench.queries(corpus, PEER_QUERIES)
        with chromium() as browser:
            ours, _ = in_chromium(browser, bench.site(corpus), queries, aids=True)
        print_row(corpus.name, "lafz in Chromium, all aids", len(ours), statistics.fmean(ours), 1)
        for name, peer in peers.PEERS.items():
            if times := peer(bench, corpus, queries):
                mean = statistics.fmean(times)
                print_row(corpus.name, name, len(times), mean, mean / statistics.fmean(ours))
            else:
                print_row(corpus.name, name, "not installed", "", "")


def in_chromium(
    browser: Browser, site: Path, queries: Sequence[str], *, aids: bool, draft: str = ""
) -> tuple[list[float], float]:
    """The time of each query, and the megabytes that the page then holds for the predictor."""
    with isolated_page(browser, site) as page:
        before = _megabytes_held(page)
        page.evaluate(LOAD, aids)
        times = page.evaluate(ASK, [draft, queries])
        return times, _megabytes_held(page) - before


def _megabytes_held(page: Page) -> float:
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    usage = session.send("Runtime.getHeapUsage")
    return (usage["usedSize"] + usage["backingStorageSize"]) / 1e6
