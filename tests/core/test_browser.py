import json
import threading

import pytest

import lafz
from lafz.pack import rows
from lafz.reader.index import find_entry
from tests.core.odd_text import odd_corpus, odd_queries
from tests.support import build_text, generated_text, open_blank, suggested

LOAD = """async (options) => {
  globalThis.lafz = await import("./lafz.js");
  globalThis.predictor = await lafz.load({ aids: false, ...options });
}"""
ANSWER = """async (texts) => {
  await predictor.complete;
  const answers = [];
  for (const text of texts) {
    answers.push([await predictor.suggest(text, { k: 8 }), await predictor.explain(text)]);
  }
  return JSON.stringify(answers);
}"""
WORDS = "async (text) => (await predictor.suggest(text)).map(({ word }) => word)"


def open_predictor(page, server, **options):
    open_blank(page, server.url)
    page.evaluate(LOAD, options)


def wait_for_other_words(page, text, words):
    for _ in range(500):
        if page.evaluate(WORDS, text) != words:
            return
        page.wait_for_timeout(20)
    pytest.fail(f"The suggestions for {text!r} stayed {words}.")


@pytest.mark.parametrize(
    ("language", "options"),
    [
        ("en", {"order": 5, "size": "full"}),
        ("sd", {}),
        ("fa", {"size": "30KB", "format": "json"}),
        ("tr", {"size": "60KB", "on_demand": True}),
        ("hi", {"order": 1}),
        ("el", {"order": 4, "tokenized": True, "format": "json"}),
    ],
)
def test_chromium_and_python_give_the_same_suggestions(tmp_path, page, host, language, options, monkeypatch):
    monkeypatch.setattr(rows, "_SHARD_ENTRIES", 5000)
    corpus = odd_corpus(language, 25_000)
    site = build_text(tmp_path, corpus, language=language, **options)
    predictor = lafz.load(site)
    texts = odd_queries(corpus, 1500)
    open_predictor(page, host(site))
    answers = json.loads(page.evaluate(ANSWER, texts))
    for text, (suggestions, explanation) in zip(texts, answers, strict=True):
        expected = predictor.suggest(text, 8)
        assert explanation == predictor.explain(text), text
        assert [item["word"] for item in suggestions] == [item.word for item in expected], text
        assert [item["score"] for item in suggestions] == pytest.approx([item.score for item in expected])
    assert sum(bool(suggestions) for suggestions, _ in answers) > 1000


@pytest.mark.parametrize("held", ["words-", "rows"])
def test_the_core_answers_while_the_rest_is_on_its_way(sharded_site, page, host, held):
    server, gate = host(sharded_site), threading.Event()
    server.faults[held] = [gate] * 10
    open_predictor(page, server)
    python = lafz.load(sharded_site)
    commonest, rarest = suggested(python, "")[0], python.vocabulary.words[-1]
    if held == "rows":
        wait_for_other_words(page, rarest, [])
    assert page.evaluate(WORDS, commonest + " ")[0] == suggested(python, commonest + " ")[0]
    assert all(word.startswith("e") for word in page.evaluate(WORDS, commonest + " e"))
    gate.set()
    page.evaluate("predictor.complete")
    assert page.evaluate(WORDS, rarest + " ") == suggested(python, rarest + " ")


def test_an_on_demand_model_does_not_wait_again_for_a_host_that_is_down(tmp_path, page, host, monkeypatch):
    monkeypatch.setattr(rows, "_SHARD_ENTRIES", 5000)
    site = build_text(tmp_path, generated_text(40_000), on_demand=True)
    server, gate = host(site), threading.Event()
    server.faults["rows"] = ["429"] * 4 + [gate]
    open_predictor(page, server)
    page.evaluate("predictor.complete")
    python = lafz.load(site)
    text = python.vocabulary.words[find_entry(site, "predictor")["shards"][-1]["first"]] + " "
    from_core = page.evaluate(WORDS, text)
    assert from_core not in ([], suggested(python, text))
    assert page.evaluate(WORDS, text) == from_core
    gate.set()
    wait_for_other_words(page, text, from_core)
    assert page.evaluate(WORDS, text) == suggested(python, text)


def test_the_two_call_form_answers_at_once(sharded_site, page, host):
    server = host(sharded_site, "/a/b/")
    words = generated_text(10).split()[:2]
    open_blank(page, server.url)
    candidates = page.evaluate(
        """async ([site, words]) => {
          const { loadModel, getCandidates } = await import("./lafz.js");
          const model = await loadModel(site);
          return [getCandidates(words, model, 3), getCandidates([], model)];
        }""",
        [server.url.rstrip("/"), words],
    )
    python = lafz.load(sharded_site)
    assert candidates == [suggested(python, " ".join(words) + " ", 3), suggested(python, "")]


def test_a_newer_format_or_an_unknown_model_is_explained(tmp_path, page, host):
    site = build_text(tmp_path, "one two\n")
    with pytest.raises(
        Exception, match=f'no model named "sd". It has: {find_entry(site, "predictor")["name"]}'
    ):
        open_predictor(page, host(site), model="sd")
    (site / "models" / "index.json").write_text('{"format": 2}')
    with pytest.raises(Exception, match="format 2, newer"):
        open_predictor(page, host(site))


def test_a_cached_index_does_not_outlive_a_new_build(tmp_path, browser, host):
    server = host(build_text(tmp_path, "older words\n"))
    server.headers["Cache-Control"] = "max-age=600"
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(server.url)
        page.get_by_role("option", name="older").wait_for()
        assert sum("index.json" in path for path in server.requests) == 1
        build_text(tmp_path, "newer words\n")
        page.reload()
        page.get_by_role("option", name="newer").wait_for()
        page.evaluate(LOAD, {})
        assert page.evaluate(WORDS, "n") == ["newer"]
