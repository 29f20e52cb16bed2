"""One model from start to finish: corpus -> text -> n-grams -> packed files."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lafz.arrays import Floats, Ints
from lafz.errors import LafzError
from lafz.ngram.count import Counts, count_sources
from lafz.ngram.estimate import estimate_model
from lafz.ngram.estimators import make_estimator
from lafz.ngram.interpolation import Interpolation
from lafz.ngram.mixture import Component, mix, tune_weights
from lafz.ngram.tables import Model
from lafz.options import MAX_ORDER, ModelOptions
from lafz.pack.budget import words_that_fit
from lafz.pack.packed import PackedModel
from lafz.pack.shards import Packing, pack_model
from lafz.progress import Progress, silent
from lafz.text.encoding import EncodedCorpus, Text, encode_corpus
from lafz.text.profile import Profile
from lafz.text.vocabulary import WordRules

_PRIVATE_ABOVE = 3
"""Longer n-grams that were seen once would republish the text."""
_WORD_LIST_SHARE = 0.25


@dataclass(frozen=True)
class TrainedModel:
    packed: PackedModel
    words: int
    """In the running text."""
    vocabulary: int
    notes: list[str]


def train(options: ModelOptions, progress: Progress = silent) -> TrainedModel:
    if options.neural:
        from lafz.neural.building import train_with_network

        return train_with_network(options, progress)
    return train_ngrams(encode_corpus(options, progress), options, progress)


def within_budget(corpus: EncodedCorpus, budget: int | None, order: int) -> EncodedCorpus:
    """With no more words than a model of this size can afford."""
    if budget is None:
        return corpus
    return corpus.capped(words_that_fit(corpus.vocabulary, budget, corpus.word_count * (order - 1)))


def train_ngrams(corpus: EncodedCorpus, options: ModelOptions, progress: Progress) -> TrainedModel:
    corpus = within_budget(corpus, options.budget, options.order)
    texts = [text for text in corpus.texts if text.tokens]
    sentences: list[Sequence[Ints]] = [corpus.sentences(text) for text in texts]
    packing = describe(options, corpus.profile, corpus.rules, corpus.report.credits)
    notes = list(corpus.report.notes)
    model = _estimate(corpus, texts, sentences, options, progress, notes)
    packed = pack_model(model, corpus.vocabulary, packing, progress)
    return TrainedModel(packed, corpus.word_count, int(np.count_nonzero(~corpus.vocabulary.hidden)), notes)


def describe(
    options: ModelOptions, profile: Profile, rules: WordRules, credits: Sequence[str] = ()
) -> Packing:
    name = options.name or ("model" if profile.code == "und" else profile.code)
    entry: dict[str, Any] = {
        "name": name,
        "kind": "predictor",
        "title": options.title or profile.name or options.name or "lafz",
        "language": profile.code,
        "direction": profile.direction,
        "credits": [*filter(None, [options.credit]), *credits],
        "onDemand": options.on_demand,
    }
    header = {
        "profile": profile.as_data(),
        "tokenized": options.tokenized,
        "smoothing": options.smoothing,
        "blocked": sorted({key.replace("*", "") for key in rules.blocked}),
    }
    singletons_up_to = (
        1 if options.drop_singletons else MAX_ORDER if options.budget is None else _PRIVATE_ABOVE
    )
    return Packing(entry, header, options.budget, singletons_up_to, options.format)


def _estimate(
    corpus: EncodedCorpus,
    texts: list[Text],
    sentences: list[Sequence[Ints]],
    options: ModelOptions,
    progress: Progress,
    notes: list[str],
) -> Model:
    """`texts` are those with running text, and `sentences` their word ids."""
    if not texts:
        counts = Counts(1, np.sum([corpus.listed_counts(text) for text in corpus.texts], axis=0), [])
        return estimate_model(counts, make_estimator("kneser-ney", counts))
    sample = [corpus.sentences(corpus.sample)] if corpus.sample else []
    counted = count_sources(sentences + sample, len(corpus.vocabulary), options.order, progress)
    held_out = counted.pop() if sample else None
    components = []
    for counts in counted:
        estimator = make_estimator(options.smoothing, counts, options.weights, held_out)
        estimator.unigram = _with_word_lists(estimator.unigram, corpus)
        components.append(Component(counts, estimator))
        if isinstance(estimator, Interpolation) and options.weights is None:
            notes.append(
                "Interpolation weights: " + "/".join(f"{weight:.2f}" for weight in estimator.weights)
            )
    if len(components) > 1:
        return _mixed(components, texts, held_out, notes)
    if held_out and (options.smoothing != "interpolation" or options.weights):
        raise LafzError(
            "There is nothing to tune: give two or more corpora to weigh, or leave --tune-on out."
        )
    return estimate_model(components[0].counts, components[0].estimator)


def _mixed(
    components: list[Component], texts: list[Text], held_out: Counts | None, notes: list[str]
) -> Model:
    if not components[0].estimator.normalised:
        raise LafzError("Stupid back-off gives no probabilities, so it cannot mix weighted sources.")
    given = np.array([text.weight or 1 for text in texts], float)
    weights = tune_weights(components, held_out) if held_out else given / given.sum()
    shares = (f"{text.name} {weight:.2f}" for text, weight in zip(texts, weights, strict=True))
    notes.append("Weights: " + ", ".join(shares))
    return mix(components, weights)


def _with_word_lists(unigram: Floats, corpus: EncodedCorpus) -> Floats:
    """Word-frequency lists know nothing of context, so they take a share of the unigram distribution."""
    all_weights = sum(text.weight or 1 for text in corpus.texts)
    for text in corpus.texts:
        if text.listed:
            share = min(text.weight / all_weights, 0.9) if text.weight else _WORD_LIST_SHARE
            listed = corpus.listed_counts(text)
            unigram = (1 - share) * unigram + share * listed / listed.sum()
    return unigram
