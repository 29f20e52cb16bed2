import math
from functools import partial
from itertools import product

import numpy as np
import pytest

import lafz
from lafz.ngram.count import count_sources
from lafz.ngram.interpolation import tuned_weights
from lafz.ngram.katz import discounts
from lafz.options import SMOOTHINGS
from tests.research.support import FINE, HELD_OUT, TRAINING, exact_site, histories_in, stored_scores
from tests.research.textbook import Textbook, events
from tests.support import build_text, generated_text, open_blank, suggested

CLASSIC = ("laplace", "interpolation", "stupid-backoff", "backoff")
PROPER = ("laplace", "interpolation", "backoff")

# a, b and c are seen 3 times, d once and </s> 4 times. With one sighting for <unk>, that is 15; V is 6.
TINY = "a b c\na b d\nb c\na c\n"
WORKED_BY_HAND = [
    ("laplace", 1, {"a": (3 + 1) / (14 + 6), "<unk>": 1 / 20}),
    ("laplace", 2, {"a b": (2 + 1) / (3 + 6), "a d": 1 / 9, "<unk> a": 1 / 6}),
    ("laplace", 3, {"a b c": (1 + 1) / (2 + 6), "a b a": 1 / 8, "d b c": 1 / 6, "<s> a": (3 + 1) / (4 + 6)}),
    (
        "interpolation",
        3,
        {
            "a b c": 0.6 * 1 / 2 + 0.3 * 2 / 3 + 0.1 * 3 / 15,
            "a b a": 0.1 * 3 / 15,
            "d b c": (0.3 * 2 / 3 + 0.1 * 3 / 15) / 0.4,
            "a <unk> d": 1 / 15,
        },
    ),
    ("stupid-backoff", 3, {"a b c": 1 / 2, "<s> b d": 0.4 * 1 / 3, "a b a": 0.4 * 0.4 * 3 / 15}),
    # Good-Turing fails here, so b and c each lose a half after a: 1/3 is left, for words that hold 9/15.
    ("backoff", 2, {"a b": 1.5 / 3, "a c": 0.5 / 3, "a d": 1 / 3 * 1 / 9, "<unk> d": 1 / 15}),
]


def weights_for(smoothing, order):
    rising = [2**index / (2**order - 1) for index in range(order)]
    return {"weights": rising[::-1]} if smoothing == "interpolation" else {}


@pytest.mark.parametrize(("smoothing", "order", "expected"), WORKED_BY_HAND)
def test_an_estimator_gives_the_values_worked_by_hand(tmp_path, smoothing, order, expected):
    weights = (0.6, 0.3, 0.1) if smoothing == "interpolation" else None
    score = stored_scores(exact_site(tmp_path, TINY, smoothing=smoothing, order=order, weights=weights))
    found = {ngram: score(ngram.split()[:-1], ngram.split()[-1]) for ngram in expected}
    assert found == pytest.approx(expected, rel=FINE)


def test_katz_discounts_follow_good_turing_as_far_as_it_holds():
    # A = 6 * 5 / 100; d(1) = (2 * 40 / 100 - A) / (1 - A) = 5/7; d(2) = (3 * 20 / 80 - A) / (1 - A) = 9/14.
    taken = discounts(np.array([0, 100, 40, 20, 12, 8, 5, 9]))
    assert [*taken[:3], taken[6]] == pytest.approx([0, 2 / 7, 2 * 5 / 14, 0])
    # With no count of 5, k falls to 3: A = 4 * 12 / 100.
    taken = discounts(np.array([0, 100, 40, 20, 12, 0, 5, 9]))
    assert [taken[1], *taken[4:]] == pytest.approx([1 - (0.8 - 0.48) / 0.52, 0])


@pytest.mark.parametrize(("smoothing", "order"), list(product(CLASSIC, range(1, 6))))
def test_an_estimator_equals_its_textbook_version(tmp_path, monkeypatch, smoothing, order):
    monkeypatch.setattr("lafz.ngram.count.PART_TOKENS", 700)
    weights = weights_for(smoothing, order)
    score = stored_scores(exact_site(tmp_path, TRAINING, smoothing=smoothing, order=order, **weights))
    book = Textbook(TRAINING, order)
    expected = partial(getattr(book, smoothing.replace("-", "_")), **weights)
    for history in histories_in(HELD_OUT, order)[::4] + histories_in(TRAINING[:200], order)[::2]:
        found = np.array([score(history, word) for word in book.words])
        np.testing.assert_allclose(found, [expected(history, word) for word in book.words], rtol=FINE)
        if smoothing in PROPER:
            assert found.sum() == pytest.approx(1, rel=FINE)


@pytest.mark.parametrize("smoothing", PROPER)
@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("same old line\n" * 50, {}),
        ("word\n", {}),
        ("a a\na b\na rare\nb a\nb\n" + "a a b\n" * 9, {"min_count": 2}),
        (TRAINING, {"drop_singletons": True}),
    ],
    ids=["one line repeated", "one word", "a history with every word", "without singletons"],
)
def test_a_proper_estimator_sums_to_one_and_rules_nothing_out(tmp_path, smoothing, text, options):
    site = exact_site(tmp_path, text, smoothing=smoothing, **options)
    score, words = stored_scores(site), lafz.load(site).vocabulary.words
    for history in histories_in(text[:200], 3):
        found = [score(history, word) for word in words]
        assert sum(found) == pytest.approx(1, rel=FINE)
        assert min(found) > 1e-9


def test_katz_keeps_mass_after_a_history_whose_counts_are_all_trusted(tmp_path):
    text = TRAINING + "Puerto Rico\n" * 20
    assert Textbook(text, 2).good_turing(1)(20) == 20
    score = stored_scores(exact_site(tmp_path, text, smoothing="backoff", order=2))
    assert score(["Puerto"], "Rico") == pytest.approx(20 / 21, rel=FINE)


def test_shorter_histories_fill_the_list_of_stupid_backoff_by_score(tmp_path):
    text = "x a rare\n" + "x a usual\n" * 9 + "a often\n" * 30
    predictor = lafz.load(exact_site(tmp_path, text, smoothing="stupid-backoff"))
    assert suggested(predictor, "x a ", 4) == ["usual", "often", "rare", "a"]


@pytest.mark.parametrize("smoothing", CLASSIC)
def test_an_estimator_fits_a_budget_and_still_uses_its_context(tmp_path, smoothing):
    text = generated_text(12_000) + "Welcome to Puerto Rico\n" * 40
    site = build_text(tmp_path, text, smoothing=smoothing, order=4, size="20KB", keep_repeats=True)
    assert sum(file.stat().st_size for file in (site / "models").rglob("*.*")) <= 20_000
    assert suggested(lafz.load(site), "Welcome to Puerto ", 1) == ["Rico"]


def counted(*texts):
    ids = {"</s>": 1}
    streams = [[1, *(ids.setdefault(word, len(ids) + 1) for _, word in events(text, 1))] for text in texts]
    return count_sources([[np.array(stream, np.int32)] for stream in streams], len(ids) + 1, 3)


def test_weights_tuned_on_held_out_text_beat_their_neighbours_there():
    book = Textbook(TRAINING, 3)
    held_out = (
        "".join(line for line in HELD_OUT.splitlines(True) if set(line.split()) <= set(book.words)) * 20
    )

    def likelihood(weights):
        return sum(math.log(book.interpolation(h, word, weights)) for h, word in events(held_out, 3))

    tuned = np.array(tuned_weights(*counted(TRAINING, held_out)))
    assert tuned.sum() == pytest.approx(1)
    for nudge in [*np.eye(3), *-np.eye(3)]:
        assert likelihood(tuned) > likelihood(tuned * (1 + 0.2 * nudge))


def test_deleted_interpolation_comes_close_to_tuning_on_held_out_text():
    counts, held_out = counted(generated_text(40_000, end=""), generated_text(20_000, seed=1, end=""))
    assert tuned_weights(counts) == pytest.approx(tuned_weights(counts, held_out), abs=0.03)


ASK = """async ([site, texts]) => {
  const predictor = await (await import(site + "lafz.js")).load({ aids: false, storage: false });
  await predictor.complete;
  return Promise.all(texts.map((text) => predictor.suggest(text, { k: 10 })));
}"""


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_chromium_agrees_with_python_at_every_order(tmp_path, page, host, smoothing):
    lines = HELD_OUT.splitlines()[:4] + TRAINING.splitlines()[:2]
    texts = [line[:end] for line in lines for end in range(len(line))]
    address = host(tmp_path).url
    open_blank(page, address)
    for order in range(1, 6):
        size = "full" if order % 2 else "2MB"
        predictor = lafz.load(
            build_text(tmp_path / str(order), TRAINING, smoothing=smoothing, order=order, size=size)
        )
        for text, found in zip(texts, page.evaluate(ASK, [f"{address}{order}/site/", texts]), strict=True):
            expected = predictor.suggest(text, 10)
            assert [item["word"] for item in found] == [word for word, _ in expected]
            assert all(map(math.isclose, (item["score"] for item in found), (score for _, score in expected)))
