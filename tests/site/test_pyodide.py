import io
import re
import shutil
import textwrap
import zipfile

import pytest
from playwright.sync_api import Error

from lafz.corpus.remote import cache_folder
from lafz.errors import LafzError
from lafz.options import SiteOptions
from lafz.site import check_output, pyodide_engine, write_site
from lafz.site.pyodide_runtime import FOLDER
from tests.site.support import (
    TEXTS,
    answers,
    offered,
    python_answers,
    stand_in,
    stored_models,
    wait_until_offline,
)
from tests.support import build_text, open_blank
from tools.environment import ROOT

PYODIDE = SiteOptions(engine="pyodide")
# Python takes seconds to start, and more on a busy machine.
PATIENCE_MS = 60_000
ASK_EVERYTHING = """async ([texts, site]) => {
    const predictor = await (await import(`${site}lafz.js`)).load({ storage: false });
    await predictor.complete;
    await predictor.learn("Zanzibar is far. Zanzibar is warm. Zanzibar is green. ");
    const answers = [];
    for (const text of texts) {
        const suggestions = await predictor.suggest(text);
        answers.push(suggestions.map(({ word, score }) => [word, score.toPrecision(9)]));
        answers.push(await predictor.explain(text));
    }
    return answers;
}"""


@pytest.fixture(scope="module")
def pyodide_site(sharded_site, tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("pyodide"), stored_models(sharded_site), PYODIDE)


def test_python_suggests_what_javascript_does_with_the_server_stopped(page, host, pyodide_site, sharded_site):
    page.set_default_timeout(PATIENCE_MS)
    page.goto(host(sharded_site).url)
    wait_until_offline(page)
    in_javascript = offered(page), answers(page, TEXTS)

    server = host(pyodide_site, "/a/b/")
    server.headers["Cache-Control"] = "max-age=600"
    server.faults = {".wasm": ["html"], "stdlib": ["half"]}
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(server.url)
    wait_until_offline(page)
    server.stop()
    page.reload()
    wait_until_offline(page)
    assert len(page.workers) == 1
    assert (offered(page), answers(page, TEXTS)) == in_javascript
    assert all(url.startswith(server.url) for url in requests)


def test_the_typing_aids_work_above_python_from_another_origin(page, host, pyodide_site, sharded_site):
    own, other = host(sharded_site), host(pyodide_site)
    other.headers["Access-Control-Allow-Origin"] = "*"
    page.goto(own.url + "404.html")
    texts = [*TEXTS[::4], *(text + "q" for text in TEXTS[::9]), "Zanz", "ڀلي ", "😀 ", TEXTS[-1] * 9]
    assert page.evaluate(ASK_EVERYTHING, [texts, other.url]) == page.evaluate(
        ASK_EVERYTHING, [texts, own.url]
    )


def test_the_guides_change_to_the_python_reader_shows_in_the_site(page, host, tmp_path, monkeypatch):
    package = shutil.copytree(pyodide_engine.PACKAGE, tmp_path / "lafz")
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/pyodide.md").read_text("utf-8"), re.DOTALL)[1]
    with (package / "reader/predictor.py").open("a") as source:
        source.write(textwrap.dedent(example))
    monkeypatch.setattr(pyodide_engine, "PACKAGE", package)
    site = build_text(
        tmp_path, "هي ڪتاب آهي ۽ هو گهر ۾ آهي.\n", language="sd", engine="pyodide", format="json"
    )
    open_blank(page, host(site).url)
    assert python_answers(site, ["هو "])[0][0] == "گهر"
    assert answers(page, ["هو "]) == [["ڪتاب"]]


def test_a_runtime_that_never_arrives_is_an_error_and_not_a_wait(page, host, pyodide_site):
    server = host(pyodide_site)
    server.faults[".wasm"] = ["html"] * 9
    open_blank(page, server.url)
    with pytest.raises(Error, match=r"pyodide\.asm\.wasm is missing or damaged"):
        answers(page, [""])


def test_the_reader_packs_to_the_same_bytes_every_time():
    with zipfile.ZipFile(io.BytesIO(pyodide_engine.reader_archive())) as archive:
        assert {member.date_time[0] for member in archive.infolist()} == {1980}
        assert archive.namelist() == sorted(archive.namelist())


def test_the_runtime_is_fetched_once_and_then_needs_no_npm(pyodide_site, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    check_output(tmp_path, PYODIDE)
    monkeypatch.setenv("LAFZ_CACHE", str(tmp_path))
    with pytest.raises(LafzError, match=r"npm.*--pyodide-folder"):
        check_output(tmp_path, PYODIDE)


def test_adding_a_model_keeps_the_engine_without_a_download(pyodide_site, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LAFZ_CACHE", str(tmp_path))
    site = shutil.copytree(pyodide_site, tmp_path / "site")
    write_site(site, [stand_in(name="vocalizer", kind="vocalizer")], SiteOptions(), keep_others=True)
    kept = stored_models(pyodide_site)[0].entry["pyodide"]["checksums"]
    assert all((site / path).read_bytes() == (pyodide_site / path).read_bytes() for path in kept)
    assert [model.entry.get("engine") for model in stored_models(site)] == ["pyodide", None]


def test_a_folder_with_another_runtime_is_refused(pyodide_site, tmp_path):
    folder = shutil.copytree(cache_folder() / FOLDER, tmp_path / "runtime")
    options = SiteOptions(engine="pyodide", pyodide_folder=folder)
    check_output(tmp_path, options)
    (folder / "pyodide.asm.wasm").write_bytes(b"other")
    with pytest.raises(LafzError, match=r"pyodide\.asm\.wasm is damaged"):
        check_output(tmp_path, options)
    (folder / "pyodide.mjs").unlink()
    with pytest.raises(LafzError, match=r"has no pyodide\.mjs"):
        check_output(tmp_path, options)
