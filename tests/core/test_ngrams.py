import numpy as np
import pytest

from lafz import spool
from lafz.arrays import sort_order
from lafz.ngram import count
from lafz.ngram.count import count_ngrams, count_sources
from lafz.ngram.estimate import estimate_model
from lafz.ngram.kneser_ney import FALLBACK_DISCOUNTS, KneserNey, discounts
from lafz.ngram.mixture import Component, mix, tune_weights
from lafz.ngram.prune import prune, rank, within_vocabulary
from lafz.text.tokens import BREAK_ID, UNKNOWN_ID
from tests.core.textbook import Lookup, as_blocks, kneser_ney, random_sentences, raw_counts, spelled_out

SIZE = 25
ORDERS = [1, 2, 3, 4, 5]


@pytest.fixture(autouse=True)
def several_parts(monkeypatch):
    monkeypatch.setattr(count, "PART_TOKENS", 300)


def trained(sentences, order, size=SIZE):
    counts = count_ngrams(as_blocks(sentences), size, order)
    return estimate_model(counts, KneserNey(counts))


def some_histories(lookup, order):
    return [(), (UNKNOWN_ID,) * (order - 1), *list(lookup.backoffs)[::7]]


def assert_sums_to_one(lookup, order):
    for history in some_histories(lookup, order):
        assert sum(lookup(history, word) for word in range(SIZE)) == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("memory", [0, spool.MEMORY_LIMIT])
def test_counts_equal_a_plain_tally_in_memory_and_on_disk(order, memory, monkeypatch):
    monkeypatch.setattr(spool, "MEMORY_LIMIT", memory)
    sentences = random_sentences(order, 300, SIZE)
    counts = count_ngrams(as_blocks(sentences), SIZE, order)
    found = {(word,): times for word, times in enumerate(counts.unigram) if times}
    for part in counts.parts:
        for ngrams, (_, spelled) in zip(part, spelled_out(part), strict=True):
            found.update(zip(spelled, ngrams.count, strict=True))
    assert found == raw_counts(sentences, order)
    assert order == 1 or len(counts.parts) > 3


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("sentences", [1, 4, 400])
def test_kneser_ney_equals_the_textbook_and_sums_to_one(order, sentences):
    text = random_sentences(sentences, sentences, SIZE)
    model = trained(text, order)
    lookup, textbook = Lookup(model.unigram, model.parts), kneser_ney(text, SIZE, order)
    for history in some_histories(lookup, order):
        expected = [textbook(history, word) for word in range(SIZE)]
        assert [lookup(history, word) for word in range(SIZE)] == pytest.approx(expected, rel=1e-9)
    assert_sums_to_one(lookup, order)


def test_kneser_ney_equals_an_example_worked_by_hand():
    # "a b" and "a": a, b and the break follow 1, 1 and 2 distinct words, and the fallback discounts apply.
    a, b = 2, 3
    model = trained([[a, b], [a]], order=2, size=4)
    lookup = Lookup(model.unigram, model.parts)
    assert lookup((), b) == pytest.approx((1 - 0.5 + 2 / 4) / 4)
    assert lookup((a,), b) == pytest.approx((1 - 0.5 + 1 * 0.25) / 2)
    assert lookup((BREAK_ID,), b) == pytest.approx(1 / 2 * 0.25)


def test_discounts_follow_the_formula_unless_it_fails():
    assert discounts(np.array([0, 100, 50, 25, 10])) == pytest.approx([0, 0.5, 1.25, 2.2])
    assert tuple(discounts(np.array([0, 0, 0, 0, 0]))) == FALLBACK_DISCOUNTS
    assert tuple(discounts(np.array([0, 100, 1, 90, 1]))) == FALLBACK_DISCOUNTS


def test_a_capped_vocabulary_still_ranks_words_by_their_adjusted_counts():
    sentences = [[word if word < 150 else UNKNOWN_ID for word in s] for s in random_sentences(0, 900, 400)]
    kept = np.arange(4) - KneserNey(count_ngrams(as_blocks(sentences), 150, 3)).discounts[0]
    assert (np.diff(kept) > 0).all()


@pytest.mark.parametrize("order", [2, 3, 5])
@pytest.mark.parametrize("least_worth", [0.0, 0.3, 3.0, np.inf])
def test_a_pruned_model_sums_to_one_and_keeps_its_probabilities(order, least_worth):
    model = trained(random_sentences(0, 400, SIZE), order)
    ranked = [rank(part, model.unigram, np.arange(SIZE) < 2, singletons_up_to=3) for part in model.parts]
    pruned = [within_vocabulary(prune(part, least_worth, model), SIZE - 3, model) for part in ranked]
    whole, lookup = (Lookup(model.unigram, [part.tables for part in parts]) for parts in (ranked, pruned))
    assert_sums_to_one(lookup, order)
    assert lookup.listed.items() < whole.listed.items()
    assert all(
        ngram[1:] in lookup.listed and max(ngram) < SIZE - 3 for ngram in lookup.listed if len(ngram) > 1
    )


def components_of(texts, order):
    counted = count_sources([as_blocks(text) for text in texts], SIZE, order)
    return [Component(counts, KneserNey(counts)) for counts in counted]


def mirrored(sentences):
    return [[SIZE + 1 - word for word in sentence] for sentence in sentences]


@pytest.mark.parametrize("order", [1, 2, 4])
def test_a_mixture_lists_the_weighted_sum_of_its_sources_and_sums_to_one(order):
    texts = [random_sentences(1, 300, SIZE), mirrored(random_sentences(2, 5, SIZE))]
    model = mix(components_of(texts, order), np.array([0.7, 0.3]))
    lookup = Lookup(model.unigram, model.parts)
    first, second = (kneser_ney(text, SIZE, order) for text in texts)
    assert set(lookup.listed) >= set(raw_counts(texts[0] + texts[1], order))
    for (*history, word), probability in lookup.listed.items():
        assert probability == pytest.approx(
            0.7 * first(tuple(history), word) + 0.3 * second(tuple(history), word)
        )
    assert_sums_to_one(lookup, order)


@pytest.mark.parametrize("order", [1, 3])
def test_tuned_weights_make_the_sample_likelier_than_any_others(order):
    texts = [random_sentences(1, 200, SIZE), mirrored(random_sentences(2, 200, SIZE))]
    sample = random_sentences(3, 15, SIZE) + mirrored(random_sentences(4, 45, SIZE))
    *components, held_out = components_of([*texts, sample], order)
    tuned = tune_weights(components, held_out.counts)[0]
    first, second = (kneser_ney(text, SIZE, order) for text in texts)
    padded = [(BREAK_ID, *sentence, BREAK_ID) for sentence in sample]
    asked = [(s[max(0, at - order + 1) : at], s[at]) for s in padded for at in range(1, len(s))]

    def likelihood(weight):
        return sum(np.log(weight * first(*ngram) + (1 - weight) * second(*ngram)) for ngram in asked)

    assert likelihood(tuned) > max(likelihood(tuned - 0.02), likelihood(tuned + 0.02))


@pytest.mark.parametrize("largest", [5, 2**62])
def test_sorting_is_stable_whether_or_not_keys_leave_room_for_an_index(largest):
    keys = np.random.default_rng(0).choice([0, 3, largest], 500)
    order, in_order = sort_order(keys)
    assert order.tolist() == sorted(range(500), key=keys.__getitem__)
    assert in_order.tolist() == sorted(keys)
