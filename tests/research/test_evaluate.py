import json
import math

import numpy as np
import pytest

import lafz
from lafz.errors import LafzError
from lafz.evaluation.cases import Case, sample_cases
from lafz.evaluation.intervals import Bootstrap
from lafz.evaluation.ranking import rank_cases, ranking_ratios, value_of
from lafz.text.profile import load_profile
from lafz.text.tokens import Tokenizer
from tests.research.support import FINE, HELD_OUT, TRAINING, exact_site
from tests.research.textbook import Textbook, events
from tests.support import build_text, run_lafz


def cases_of(*lines, language="en", words=1000):
    profile = load_profile(language)
    return sample_cases(lines, Tokenizer(profile), profile, words)


def measured(site, text, **options):
    (site.parent / "test.txt").write_text(text, "utf-8")
    return lafz.evaluate(site, site.parent / "test.txt", **options)


def test_the_figures_of_a_scripted_predictor_are_those_worked_by_hand():
    answers = {
        "": ["one"],
        "One ": [*"abc", "three"],
        "One t": ["three"],
        "One three ": [*"abcdefghij", "four"],
        "One three four ": [*"abcdef", "seven"],
        "One three four se": [*"ab", "seven"],
    }
    ranking = rank_cases(cases_of("One three four seven"), lambda text: answers.get(text, []), str.lower)
    assert {name: value_of(ratio) for name, ratio in ranking_ratios(ranking).items()} == pytest.approx(
        {
            "top_1": 1 / 4,
            "top_3": 1 / 4,
            "top_5": 2 / 4,
            "top_10": 3 / 4,
            "mrr": (1 + 1 / 4 + 0 + 1 / 7) / 4,
            "saved_3": 1 - (1 + 2 + 5 + 3) / 21,
            "saved_5": 1 - (1 + 1 + 5 + 3) / 21,
        }
    )


def test_only_words_are_ranked_each_after_the_text_before_it():
    cases = cases_of("Mail me@me.org, (me) 12 times.")
    assert [(case.before, case.word) for case in cases] == [
        ("", "Mail"),
        ("Mail me@me.org, (", "me"),
        ("Mail me@me.org, (me) 12 ", "times"),
    ]


def test_optional_marks_cost_no_keystrokes():
    assert [case.typed for case in cases_of("هُن لاءِ يـٔ", language="sd")] == ["هن", "لاء", "ئ"]


def test_the_sample_has_the_size_asked_for_whatever_the_order_of_the_lines():
    lines = HELD_OUT.splitlines()
    assert len(cases_of(*lines, words=30)) == 30
    assert cases_of(*lines, words=30) == cases_of(*reversed(lines), words=30)


@pytest.mark.parametrize("order", [1, 2, 4])
def test_perplexity_counts_sentence_ends_and_unknown_tokens(tmp_path, order):
    text = HELD_OUT + "neverseen\n" + TRAINING.split()[0].upper() + "\n"
    book = Textbook(TRAINING, order)
    known = "".join(
        " ".join(w if w in book.words else "<unk>" for w in line.split()) + "\n" for line in text.splitlines()
    )
    logs = [(word, math.log(book.backoff(history, word))) for history, word in events(known, order)]
    figures = measured(exact_site(tmp_path, TRAINING, smoothing="backoff", order=order), text)
    assert figures["test_tokens"] == len(text.split()) + text.count("\n")
    assert figures["unknown_rate"] == known.count("<unk>") / len(text.split())
    assert figures["perplexity"] == pytest.approx(math.exp(-np.mean([log for _, log in logs])), rel=FINE)
    without_unknown = math.exp(-np.mean([log for word, log in logs if word != "<unk>"]))
    assert figures["perplexity_without_unknown"] == pytest.approx(without_unknown, rel=FINE)


def test_an_unknown_word_is_a_miss_but_a_hit_among_all_tokens(tmp_path):
    site = build_text(tmp_path, "".join(f"Hello rare{letter}.\n" for letter in "abcdef"), min_count=2)
    figures = measured(site, "Hello stranger.\n")
    assert (figures["top_10"], figures["unknown_rate"], figures["test_tokens"]) == (0.5, 0.5, 4)
    assert figures["all_tokens"]["top_1"] == 1
    assert figures["bytes"] == sum(file.stat().st_size for file in site.glob("models/*/*"))


def test_stupid_backoff_is_given_no_perplexity(tmp_path):
    site = build_text(tmp_path, TRAINING, smoothing="stupid-backoff")
    printed = run_lafz("evaluate", site, tmp_path / "corpus.txt", "--words", 50).stdout
    (line,) = [line for line in printed.splitlines() if "perplexity" in line]
    assert "no perplexity" in line
    assert not any(map(str.isdigit, line))
    figures = json.loads(run_lafz("evaluate", site, tmp_path / "corpus.txt", "--words", 50, "--json").stdout)
    assert (figures["perplexity"], figures["sample_words"]) == (None, 50)


def test_both_formats_measure_alike(tmp_path):
    binary, readable = (
        measured(build_text(tmp_path / kind, TRAINING, format=kind), HELD_OUT) for kind in ("binary", "json")
    )
    assert {key for key in binary if binary[key] != readable[key]} <= {"bytes", "ms_per_query"}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [("", {}, "is empty"), ("12 ... 34\n", {}, "no words"), ("a b\n", {"words": 0}, "at least 1")],
)
def test_a_test_that_cannot_be_measured_is_refused(sharded_site, tmp_path, text, options, message):
    (tmp_path / "test.txt").write_text(text)
    with pytest.raises(LafzError, match=message):
        lafz.evaluate(sharded_site, tmp_path / "test.txt", **options)


def interval_of(hits, words_a_line):
    cases = [Case("", 0, "a", "a", index // words_a_line) for index in range(len(hits))]
    return Bootstrap(cases).interval((hits * 1.0, np.ones(len(hits))))


def test_an_interval_is_binomial_for_independent_words_and_wider_where_lines_go_together():
    hits = np.arange(1600) < 800
    assert interval_of(hits, 1) == pytest.approx((0.5 - 1.96 * 0.5 / 40, 0.5 + 1.96 * 0.5 / 40), abs=0.003)
    assert interval_of(hits, 16) == pytest.approx((0.5 - 1.96 * 0.5 / 10, 0.5 + 1.96 * 0.5 / 10), abs=0.011)
    assert interval_of(hits, 400) is None
