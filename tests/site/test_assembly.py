import json
import re
import subprocess
import threading

import pytest

from lafz.options import SiteOptions
from lafz.pack.packed import PackedModel
from lafz.site import modules, write_site
from lafz.site.assets import WEB
from lafz.site.bundling import Bundler
from tests.site.support import (
    FONT,
    offered,
    snapshot,
    stand_in,
    stored_models,
    wait_until_offline,
    write,
)
from tests.support import open_blank
from tools.environment import ROOT

HOSTILE = "</script></title><script>window.broken = 1</script><!-- \"' &amp; {{ 7 * 7 }}"
PATHS_WHOSE_TREES_DIFFER = """
import { parse } from "espree";
import { json } from "node:stream/consumers";
const placeless = (key, value) => (key === "start" || key === "end" || typeof value === "bigint" ? 0 : value);
const syntax = { ecmaVersion: "latest", sourceType: "module" };
const tree = (source) => JSON.stringify(parse(source, syntax), placeless);
for (const [path, before, after] of await json(process.stdin)) {
  if (tree(before) !== tree(after)) console.log(path);
}
"""
SOURCES = {
    "main.js": """
import { count as tally,
  Box } from "./parts/state.js";
import * as state from "./parts/state.js";
export { label } from "./parts/label.js";

/** @type {import("./nowhere.js").Type} */
const hidden = "// kept /* too */";
export async function run() {
  const [lazy, again] = [await import("./parts/lazy.js"), await import("./parts/state.js")];
  const absent = await import("./absent/part.js").catch((error) => error.message);
  return [hidden, tally(), lazy.next(), again.count(), state.count(), new Box() instanceof lazy.Same, absent];
}
""",
    "parts/state.js": "let hidden = 0;\nexport const count = () => ++hidden;\nexport class Box {}\n",
    "parts/label.js": "export const label = `two  spaces ${1 + +1}` // no semicolon",
    "parts/lazy.js": 'export { count as next, Box as Same } from "./state.js";\n',
}


def test_bundled_modules_behave_as_the_modules_did(page, host, tmp_path, monkeypatch):
    (tmp_path / "parts").mkdir()
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)
    monkeypatch.setattr(modules, "WEB", tmp_path)

    def place(module, script):
        (tmp_path / "chunk.js").write_text(script)
        return "./chunk.js"

    (tmp_path / "bundle.js").write_text(Bundler(place, {"absent"}).script("main.js"))
    server = host(tmp_path)
    open_blank(page, server.url)
    run = (
        "(path) => import(path).then(async (main) => [Object.keys(main), main.label, ...(await main.run())])"
    )
    *bundled, absent = page.evaluate(run, "./bundle.js")
    assert [path for path in server.requests if path.endswith(".js")] == ["/bundle.js", "/chunk.js"]
    assert bundled == page.evaluate(run, "./main.js")[:-1]
    assert bundled == [["label", "run"], "two  spaces 2", "// kept /* too */", 1, 2, 3, 4, True]
    assert "without the absent part" in absent


def test_stripping_changes_no_scripts_meaning():
    paths = sorted(path.relative_to(WEB).as_posix() for path in WEB.rglob("*.js"))
    versions = [(path, (WEB / path).read_text("utf-8"), modules.stripped(path)) for path in paths]
    command = ["node", "--input-type=module", "--eval", PATHS_WHOSE_TREES_DIFFER]
    versions.append(("control", "f(a, b)", "f(b, a)"))
    done = subprocess.run(command, input=json.dumps(versions), cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == ["control"], done.stderr


def test_a_plain_site_carries_nothing_that_it_does_not_use(tmp_path):
    files = snapshot(write(tmp_path))
    assert not [name for name in files if re.search("pyodide|neural|vocalizer|reader-", name)]
    assert b"loadPyodide" not in b"".join(filter(None, files.values()))


def test_the_page_and_its_script_leave_room_for_a_core_within_120_kb(tmp_path):
    site = write_site(tmp_path, [stand_in(name="sd", language="sd", direction="rtl")], SiteOptions())
    core_index_and_headers = 46_000
    files = [site / "index.html", next(site.glob("page-main-*.js"))]
    assert sum(file.stat().st_size for file in files) + core_index_and_headers <= 120_000


def test_only_the_public_scripts_lack_a_hash_in_their_name(tmp_path):
    unhashed = {path.name for path in write(tmp_path).rglob("*.js") if not re.search(r"-\w{12}$", path.stem)}
    assert unhashed == {"lafz.js", "embed.js", "sw.js"}


def test_a_new_model_leaves_the_scripts_as_they_were(tmp_path):
    first, second = (snapshot(write(tmp_path / content, content)) for content in ("one", "two"))
    changed = {name for name in first if name.endswith(".js") and first[name] != second.get(name)}
    assert changed == {"sw.js"}


def test_a_vocalizer_alone_is_also_the_home_page(tmp_path):
    vocalizer = stand_in(name="vocalizer", kind="vocalizer", language="fa", direction="rtl")
    alone = snapshot(write_site(tmp_path, [vocalizer], SiteOptions()))
    assert alone["index.html"] == alone["vocalizer.html"]
    both = snapshot(write_site(tmp_path, [stand_in()], SiteOptions(), keep_others=True))
    assert b'href="vocalizer.html"' in both["index.html"] != both["vocalizer.html"]


def test_the_page_asks_at_once_for_all_that_the_first_suggestion_needs(page, host, sharded_site):
    server = host(sharded_site)
    held = threading.Event()
    server.faults = {".js": [held], "index.json": [held]}
    with page.expect_response(re.compile("core-")):
        page.goto(server.url, wait_until="commit")
    held.set()
    wait_until_offline(page)
    assert sum("core-" in path for path in server.requests) == 1


@pytest.mark.parametrize("single_file", [False, True])
def test_a_builders_text_stays_text_and_the_font_is_used(page, host, sharded_site, tmp_path, single_file):
    (tmp_path / "font.woff2").write_bytes(FONT)
    (model,) = stored_models(sharded_site)
    model = PackedModel(model.entry | {"title": HOSTILE, "credits": [HOSTILE]}, model.files)
    options = SiteOptions(title=HOSTILE, font=tmp_path / "font.woff2", single_file=single_file)
    written = write_site(tmp_path / "site", [model], options)
    server = host(tmp_path / "site")
    page.goto(written.as_uri() if single_file else server.url)
    assert offered(page)
    assert page.title() == page.inner_text("#credits") == HOSTILE
    assert page.evaluate("window.broken") is None
    # The stand-in has no glyphs, so "error" shows that the page went to use it.
    page.wait_for_function("[...document.fonts].some((font) => font.status === 'error')")
    assert single_file or any(path.startswith("/font-") for path in server.requests)


def test_a_single_file_suggests_as_the_site_does_with_every_model_and_no_request(
    page, host, sharded_site, tmp_path
):
    (model,) = stored_models(sharded_site)
    models = [model, PackedModel(model.entry | {"name": "second", "title": "Second"}, model.files)]
    file = write_site(tmp_path / "my keyboard #1.html", models, SiteOptions(single_file=True))
    page.goto(host(sharded_site).url)
    wait_until_offline(page)
    hosted = offered(page)

    troubles, requests = [], []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: troubles.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    wait_until_offline(page)
    assert offered(page) == hosted
    page.get_by_role("tab", name="Second").click()
    wait_until_offline(page)
    assert offered(page)
    page.click("#settings")
    page.get_by_role("dialog").wait_for()
    assert troubles == []
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [file.as_uri()]
