"""Bytes and time to a page's first suggestion, on a slow link to a host that does not compress.

python -m benchmarks.first_load SITE [--core-only FOLDER]
"""

import argparse
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.harness import chromium
from lafz.options import SiteOptions
from lafz.pack.packed import PackedModel
from lafz.reader.index import find_entry, site_files
from lafz.site import write_site
from tests.hosting import Host

# Chromium's own presets: milliseconds added to each request, and bytes a second.
LINKS = {"Slow 3G": (2000, 50_000), "Fast 3G": (562.5, 180_000)}
PATIENCE_MS = 300_000

PROBE = """new MutationObserver(() => {
  if (document.querySelector("[role=option]")) window.suggested ??= performance.now();
  if (document.querySelector("#status[data-state=offline]")) window.stored ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true })"""

# transferSize allows 300 bytes for each answer's headers.
FILES_BEFORE_SUGGESTING = """["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .filter((file) => file.responseEnd <= suggested)
  .map((file) => [new URL(file.name).pathname, file.transferSize])"""


def visit(browser: Browser, address: str, link: str) -> list[tuple[str, int]]:
    latency, rate = LINKS[link]
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        conditions = {"latency": latency, "downloadThroughput": rate, "uploadThroughput": rate}
        devtools.send("Network.emulateNetworkConditions", {"offline": False, **conditions})
        page.add_init_script(PROBE)
        page.goto(address, wait_until="commit")
        page.wait_for_function("window.suggested && window.stored")
        files: list[tuple[str, int]] = page.evaluate(FILES_BEFORE_SUGGESTING)
        suggested, stored = page.evaluate("[suggested / 1000, stored / 1000]")
    total = sum(size for _, size in files)
    print(f"| {link} | {len(files)} | {total:,} | {suggested:.1f} s | {stored:.0f} s |", flush=True)
    return files


def write_core_only(site: Path, folder: Path) -> None:
    entry = find_entry(site, "predictor") | {"words": None, "shards": []}
    core = {entry["core"]["path"]: site_files(site)(entry["core"])}
    entry.pop("neural", None)
    write_site(folder, [PackedModel(entry, core)], SiteOptions())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument(
        "--core-only", type=Path, help="also write a site of the core alone, for lafz evaluate"
    )
    arguments = parser.parse_args()
    if arguments.core_only:
        write_core_only(arguments.site, arguments.core_only)
    print("| Link | Requests | Bytes | First suggestion | Available offline |\n|---|---|---|---|---|")
    host = Host(arguments.site)
    with chromium() as browser:
        visits = [visit(browser, host.url, link) for link in LINKS]
    host.stop()
    print("\n" + "\n".join(f"{size:>8,} {path}" for path, size in visits[0]))


if __name__ == "__main__":
    main()
