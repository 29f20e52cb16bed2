import json
import shlex

import pytest

import lafz
from lafz.cli import main
from lafz.errors import LafzError
from lafz.evaluation.cases import sample_cases
from lafz.evaluation.measure import rank_with
from lafz.evaluation.misses import analyse_misses
from lafz.evaluation.report import write_report
from lafz.evaluation.split import split_corpus
from lafz.options import ModelOptions, Source
from lafz.progress import silent
from tests.support import build_text, generated_text, generated_words

SINDHI = generated_words(300, letters="اينروهڪسجمتلبڻڏ")
MARKUP = "<img/src=x/onerror=alert(1)>x"


def documents(count, **options):
    return [generated_text(40, seed=seed, **options) for seed in range(count)]


def split_of(folder, text, test=None):
    (folder / "corpus.txt").write_text(text, "utf-8")
    (folder / "test.txt").write_text(test or "", "utf-8")
    options = ModelOptions((Source(str(folder / "corpus.txt")),))
    return split_corpus(options, test and Source(str(folder / "test.txt")), silent)


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compared")
    (folder / "<b>corpus.txt").write_text("\n".join(documents(100, words=SINDHI, end=" .")), "utf-8")
    (folder / "test.txt").write_text(generated_text(250, words=SINDHI, seed=500, end=f" {MARKUP}"), "utf-8")
    options = {"test": folder / "test.txt", "language": "sd", "tokenized": True}
    return folder, lafz.compare(folder / "<b>corpus.txt", folder / "report", **options)


def test_whole_documents_are_held_out_by_a_fixed_draw(tmp_path):
    texts = documents(100)
    split = split_of(tmp_path, "\n".join(texts))
    assert (len(split.training), len(split.tuning), len(split.test)) == (81, 9, 10)
    assert sorted(split.training + split.tuning + split.test) == sorted(text.encode() for text in texts)
    assert split == split_of(tmp_path, "\n".join(texts))


def test_repeated_documents_and_those_in_the_test_file_are_not_trained_on(tmp_path):
    texts = documents(100)
    split = split_of(tmp_path, "\n".join(texts + texts[50:]), test="\n".join(texts[:10]))
    assert split.test == [text.encode() for text in texts[:10]]
    assert sorted(split.training + split.tuning) == sorted(text.encode() for text in texts[10:])


def test_a_corpus_without_blank_lines_is_split_between_lines(tmp_path):
    text = "".join(documents(50))
    split = split_of(tmp_path, text)
    assert sorted(split.training + split.tuning + split.test) == sorted(text.encode().splitlines(True))
    assert "passages" in split.notes[-1]


def test_a_corpus_of_four_lines_is_compared_and_one_of_two_is_refused(tmp_path, capsys):
    (tmp_path / "corpus.txt").write_text("The cat sat.\nThe dog ran.\nA cat ran.\nA dog sat.\n")
    assert main(["compare", str(tmp_path / "corpus.txt"), "-o", str(tmp_path / "out.html")]) == 0
    assert "Trigram Katz back-off" in capsys.readouterr().out
    assert json.loads((tmp_path / "out.json").read_text())["models"][0]["intervals"]["top_5"] is None
    with pytest.raises(LafzError, match="too few lines"):
        split_of(tmp_path, "One line.\nAnother line.\n")


def test_the_table_has_the_published_models_and_the_json_holds_it(compared):
    folder, comparison = compared
    rows = {(row["smoothing"], row["order"]): row for row in comparison["models"]}
    wanted = {
        "laplace": (2, 3),
        "kneser-ney": (2, 3),
        "interpolation": (3, 4),
        "stupid-backoff": (4, 5),
        "backoff": (3,),
    }
    assert {(smoothing, order) for smoothing, orders in wanted.items() for order in orders} <= rows.keys()
    best = max(row["top_5"] for row in rows.values())
    for (smoothing, _), row in rows.items():
        assert (row["perplexity"] is None) == (smoothing == "stupid-backoff")
        assert row["behind_best"] == pytest.approx(best - row["top_5"])
        assert sum(cause["share"] for cause in row["misses"].values()) == pytest.approx(1 - row["top_5"])
    assert "--size" not in comparison["command"]
    assert json.loads((folder / "report/report.json").read_bytes()) == json.loads(json.dumps(comparison))


def test_a_rows_command_builds_the_model_that_was_measured(compared, tmp_path, monkeypatch):
    folder, comparison = compared
    row = next(row for row in comparison["models"] if row["weights"])
    options = ModelOptions((Source(comparison["corpus"][0]),), tokenized=True)
    training = split_corpus(options, Source(comparison["test"]), silent).training
    monkeypatch.chdir(tmp_path)
    (tmp_path / "training.txt").write_bytes(b"".join(training))
    assert main(["build", "training.txt", *shlex.split(row["command"])[3:]]) == 0
    figures = lafz.evaluate("site", folder / "test.txt")
    assert {key for key in figures.keys() & row.keys() if figures[key] != row[key]} <= {
        "ms_per_query",
        "intervals",
    }


def test_each_miss_gets_the_first_cause_that_applies(tmp_path):
    nouns = ["ant", "bee", "cow", "dog", "elk"]
    text = "".join(f"We saw {noun}.\n" * 3 for noun in nouns) + "We walked.\nWalking fox.\n"
    predictor = lafz.load(build_text(tmp_path, text, keep_repeats=True))
    lines = ["We saw zebra", "We walking", "We saw fox", "dog ant fox"]
    cases = sample_cases(lines, predictor.tokenizer, predictor.model.profile)
    last_words = [case for case in cases if case.line.endswith(case.word)]
    misses = analyse_misses(predictor, rank_with(predictor, last_words))
    assert {
        cause: [f"{e['before']} {e['word']}" for e in found["examples"]] for cause, found in misses.items()
    } == {
        "unknown_word": ["We saw zebra"],
        "other_ending": ["We walking"],
        "unseen_history": ["dog ant fox"],
        "ranked_too_low": ["We saw fox"],
    }


def test_the_report_stands_alone_and_shows_text_as_text(compared, page):
    folder, comparison = compared
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((folder / "report/report.html").as_uri())
    assert len(requests) == 1
    assert "<b>corpus.txt" in page.inner_text("h1")
    assert MARKUP in page.locator("mark").all_inner_texts()
    assert page.locator("img, script").count() == 0
    assert page.locator(".example").first.evaluate("node => getComputedStyle(node).direction") == "rtl"
    points = sum(len(curve) for chart in comparison["curves"].values() for curve in chart.values())
    assert (page.locator("figure").count(), page.locator(".interval").count()) == (3, points)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", ["report.html", "report.json"])
def test_a_report_replaces_an_earlier_one_but_nobodys_own_file(compared, tmp_path, name):
    (tmp_path / "notes.txt").write_text("mine")
    write_report(tmp_path, compared[1])
    write_report(tmp_path, compared[1] | {"training_words": 7})
    assert json.loads((tmp_path / "report.json").read_bytes())["training_words"] == 7
    (tmp_path / name).write_text("{")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(LafzError, match="left alone"):
        lafz.compare(tmp_path / "notes.txt", tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
