"""The ranking protocol, run on a site's own JavaScript in Chromium, with its typing aids."""

import shutil
import statistics
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from lafz.errors import LafzError
from lafz.evaluation.cases import Case
from lafz.evaluation.ranking import DEPTH, SHOWN, Fold, Ranking, ranks_while_typing
from lafz.progress import Progress, silent
from lafz.site.serving import open_server

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright

_CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

_CASES_A_BATCH = 200
_LOAD = """async (model) => {
  const { load } = await import("./lafz.js");
  globalThis.predictor = await load({ model, storage: false });
  await predictor.complete;
}"""
# A page's clock is too coarse for one query, so each batch gives its mean.
_TYPE = """async ([batch, k, enough]) => {
  const { spelling } = predictor;
  const answers = [];
  const started = performance.now();
  for (const [before, typed] of JSON.parse(batch)) {
    const shown = [];
    let text = before;
    for (const letter of typed) {
      shown.push((await predictor.suggest(text, { k })).map(({ word }) => word));
      if (shown.at(-1).slice(0, enough).some((word) => spelling.fold(word) === spelling.fold(typed))) break;
      text += letter;
    }
    answers.push(shown);
  }
  return [JSON.stringify(answers), (performance.now() - started) / 1000 / answers.flat().length];
}"""


def rank_in_browser(
    site: Path, model: str, cases: Sequence[Case], fold: Fold, progress: Progress = silent
) -> Ranking:
    """Nothing is learned on the way, so a word's rank depends only on the text before it."""
    ranks: list[list[int]] = []
    times = []
    with _opened(site) as page:
        page.evaluate(_LOAD, model)
        for start in range(0, len(cases), _CASES_A_BATCH):
            batch = cases[start : start + _CASES_A_BATCH]
            typing = orjson.dumps([(case.before, case.typed) for case in batch]).decode()
            answers, seconds = page.evaluate(_TYPE, [typing, DEPTH, min(SHOWN)])
            ranks += map(partial(ranks_while_typing, fold=fold), batch, orjson.loads(answers))
            times.append(seconds)
            progress("Ranking", len(ranks), len(cases))
    return Ranking(cases, ranks, statistics.median(times))


@contextmanager
def _opened(site: Path) -> Iterator["Page"]:
    """An empty page at the site's root, served on loopback."""
    if find_spec("playwright") is None:
        raise LafzError('--browser needs the browser extra. Install it with: pip install "lafz[browser]"')
    from playwright.sync_api import Error, sync_playwright

    with open_server(site, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            page = launch_chromium(playwright).new_page()
            page.route(server.url, lambda route: route.fulfill(content_type="text/html", body=""))
            page.goto(server.url)
            yield page
        except Error as error:
            raise LafzError(f"{site} failed in Chromium: {error.message.splitlines()[0]}") from error
        finally:
            server.shutdown()


def launch_chromium(playwright: "Playwright") -> "Browser":
    """Chromium from PATH, or else Playwright's own, with its background traffic off."""
    path = next(filter(None, map(shutil.which, _CHROMIUM_NAMES)), playwright.chromium.executable_path)
    if not Path(path).exists():
        raise LafzError("--browser needs Chromium. Put it on PATH, or run: playwright install chromium")
    return playwright.chromium.launch(executable_path=path, args=_QUIET)
