"""Time from a key press to painted suggestions on a site's page, in Chromium with its CPU slowed down.

python -m benchmarks.typing_speed SITE TEXT

The rows without scripts time the same page's bare text box: the browser's own share, which no page can avoid.
"""

import argparse
import statistics
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, Page

from benchmarks.harness import chromium
from lafz.reader.index import find_entry
from tests.hosting import Host

DRAFT_LENGTH = 100_000
KEY_GAP_MS = 120

# A key's time runs from its event's own timestamp, so it includes waiting for the main thread.
# A message posted from an animation frame is delivered once that frame has been painted.
PROBE = """() => {
  window.timings = [];
  let pressed = null;
  const onShown = () => {
    if (pressed === null) return;
    const [start, shown] = [pressed, performance.now()];
    pressed = null;
    requestAnimationFrame(() => {
      const wait = performance.now() - shown;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => timings.push([performance.now() - start, wait]);
      port2.postMessage(null);
    });
  };
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const list = document.querySelector("[role=listbox]");
  const changes = { childList: true, characterData: true, subtree: true };
  if (list) new MutationObserver(onShown).observe(list, changes);
  else addEventListener("input", onShown);
}"""


@dataclass(frozen=True)
class Timing:
    total: float
    frame_wait: float
    """The part of it between the page being ready and the display's next frame."""
    cpu: float
    """The main thread's CPU time for each key of this run, with all that follows the paint."""


@contextmanager
def opened(browser: Browser, address: str, draft: str, status: str) -> Iterator[Page]:
    """A phone-sized page that has reached `status`. One that is to stay "loading" gets no scripts."""
    context = browser.new_context(viewport={"width": 360, "height": 680}, has_touch=True, is_mobile=True)
    page = context.new_page()
    if status == "loading":
        page.route("**/*.js", lambda route: route.abort())
        page.emulate_media(reduced_motion="reduce")  # Or the pulsing status would count against the browser.
    page.goto(address)
    page.wait_for_selector(f"#status[data-state={status}]")
    page.evaluate("(draft) => { text.value = draft; text.focus(); text.scrollTop = 1e9; }", draft)
    page.wait_for_timeout(500)
    yield page
    context.close()


def type_keys(page: Page, keys: str, slowdown: float, gates: Sequence[threading.Event] = ()) -> list[Timing]:
    """Type at a quick typist's pace. One held-back file is let through with each key."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.evaluate(PROBE)
    cpu_before = cpu_milliseconds(devtools)
    for number, key in enumerate(keys):
        if number < len(gates):
            gates[number].set()
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "text": key})
        page.wait_for_timeout(KEY_GAP_MS / 2)
        devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", "key": key})
        page.wait_for_timeout(KEY_GAP_MS / 2)
    cpu = (cpu_milliseconds(devtools) - cpu_before) / len(keys)
    return [Timing(total, wait, cpu) for total, wait in page.evaluate("timings")]


def cpu_milliseconds(devtools: CDPSession) -> float:
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(1000 * float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")


def while_loading(browser: Browser, site: Path, keys: str, slowdown: float) -> list[Timing]:
    """Every key here meets an arriving file, over as many visits as the keys need."""
    entry = find_entry(site, "predictor")
    files = [file["path"] for file in [entry["words"], *entry["shards"]] if file]
    timings = []
    for start in range(0, len(keys), len(files)) if files else []:
        host = Host(site)
        gates = [threading.Event() for _ in files]
        host.faults = {path: [gate] for path, gate in zip(files, gates, strict=True)}
        with opened(browser, host.url, keys[:start], "ready") as page:
            timings += type_keys(page, keys[start : start + len(files)], slowdown, gates)
        for gate in gates:
            gate.set()
        host.stop()
    return timings


def report(case: str, timings: list[Timing]) -> None:
    columns = [[key.total for key in timings], [key.total - key.frame_wait for key in timings]]
    figures = [(statistics.median(times), statistics.quantiles(times, n=20)[-1]) for times in columns]
    cells = " | ".join(f"{median:.1f} | {slowest:.1f}" for median, slowest in figures)
    cpu = statistics.mean(key.cpu for key in timings)
    print(f"| {case} | {len(timings)} | {cells} | {cpu:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("text", type=Path, help="text in the site's language, of over 100,000 characters")
    parser.add_argument("--keys", type=int, default=200)
    parser.add_argument("--slowdown", type=float, default=4)
    arguments = parser.parse_args()
    text = arguments.text.read_text("utf-8")
    draft, keys = text[:DRAFT_LENGTH], " ".join(text[DRAFT_LENGTH:].split())[: arguments.keys]
    print("| Case | Keys | Median ms | p95 ms | Median less the frame wait | p95 less it | Mean CPU ms |")
    print("|---|---|---|---|---|---|---|")
    host = Host(arguments.site)
    with chromium() as browser:
        for case, before in [("Short text", ""), ("100,000-character draft", draft)]:
            for variant, status in [("", "offline"), (", without scripts", "loading")]:
                with opened(browser, host.url, before, status) as page:
                    report(case + variant, type_keys(page, keys, arguments.slowdown))
        if loading := while_loading(browser, arguments.site, keys, arguments.slowdown):
            report("While shards load", loading)
    host.stop()


if __name__ == "__main__":
    main()
