"""`lafz build --neural`: train the network, share the bytes with the n-gram, and keep it only if it helps."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import torch

from lafz.arrays import Ints
from lafz.errors import LafzError
from lafz.neural.checkpoint import checkpoint_path
from lafz.neural.fitting import Material, fit
from lafz.neural.holding import hold_out, token_count, training_ids
from lafz.neural.mixing import mix, ngram_probabilities, perplexity, tune_weight
from lafz.neural.network import Words
from lafz.neural.passages import side_by_side
from lafz.neural.scoring import token_losses
from lafz.neural.shape import choose_shape
from lafz.neural.weights import StoredNetwork, store
from lafz.options import ModelOptions
from lafz.pack.packed import PackedModel
from lafz.progress import Progress
from lafz.text.encoding import EncodedCorpus, encode_corpus
from lafz.training import TrainedModel, train_ngrams, within_budget

_NETWORK_SHARE = 0.72
_LEAST_BUDGET = 100_000
_FEWEST_TOKENS = 10_000
_LEAST_GAIN = 0.03
"""In perplexity, for the network to be worth its download and its work."""
_MOST_TUNING_TOKENS = 30_000


@dataclass(frozen=True)
class _Verdict:
    weight: float
    mixed: float
    """Perplexity of the held-out words."""
    plain: float
    """The same, were all the bytes spent on n-grams."""


def train_with_network(options: ModelOptions, progress: Progress) -> TrainedModel:
    budget = options.budget or math.inf
    if budget < _LEAST_BUDGET:
        raise LafzError(f"A neural model does not fit in {budget:,} bytes: the least size is 100KB.")
    if options.smoothing == "stupid-backoff":
        raise LafzError("stupid-backoff gives no probabilities, so it cannot be mixed with a neural model.")
    whole = encode_corpus(options, progress)

    def ngrams(corpus: EncodedCorpus, less: int = 0) -> TrainedModel:
        size = options.budget - less if options.budget else "full"
        return train_ngrams(corpus, replace(options, size=size), progress)

    ngram_room = options.budget and int((1 - _NETWORK_SHARE) * options.budget)
    corpus = within_budget(whole, ngram_room, options.order)
    rest, held_out = hold_out(corpus)
    target = np.concatenate([*corpus.sample.tokens])[:_MOST_TUNING_TOKENS] if corpus.sample else held_out
    if token_count(rest) < _FEWEST_TOKENS or corpus.vocabulary.hidden[corpus.ids.inside[held_out]].all():
        note = f"The neural model is left out: it needs at least {_FEWEST_TOKENS:,} words, in sentences."
        return _noting(ngrams(whole), note)
    stored, training_note = _train(corpus, rest, held_out, options, progress)
    verdict = _judge(stored, corpus, corpus.ids.convert(target), lambda less: ngrams(rest, less).packed)
    scores = f"held-out perplexity is {verdict.mixed:.1f} with it and {verdict.plain:.1f} without"
    if not verdict.mixed <= (1 - _LEAST_GAIN) * verdict.plain:
        return _noting(
            ngrams(whole), training_note, f"The neural model does not help, and is left out: {scores}."
        )
    model = ngrams(corpus, stored.size)
    stored.add_to(model.packed, verdict.weight)
    share = f"The neural model takes {stored.size:,} bytes and {verdict.weight:.0%} of the mix: {scores}."
    return _noting(model, training_note, share)


def _train(
    corpus: EncodedCorpus, rest: EncodedCorpus, held_out: Ints, options: ModelOptions, progress: Progress
) -> tuple[StoredNetwork, str]:
    room, minutes = _NETWORK_SHARE * (options.budget or math.inf), options.neural_minutes
    words, spelling = corpus.vocabulary.words, corpus.rules.spelling
    material = Material(
        training_ids(rest), corpus.ids.convert(held_out), words, corpus.vocabulary.counts, spelling
    )
    shape = choose_shape(room, len(material.training), minutes)
    checkpoint = checkpoint_path(material.training, (words, shape, float(minutes)))
    trained = fit(material, shape, minutes, checkpoint, progress)
    progress("Quantising", 0, None)
    schedule = trained.schedule
    return store(trained.network, trained.sensitivities, words, spelling, room), (
        f"The network read the text {schedule.passes:.1f} times in {schedule.seconds / 60:.1f} minutes, "
        f"to a held-out loss of {schedule.best_loss:.3f}. Its checkpoint is {checkpoint}."
    )


def _judge(
    stored: StoredNetwork, corpus: EncodedCorpus, ids: Ints, pack: Callable[[int], PackedModel]
) -> _Verdict:
    """`pack` gives an n-gram model that has not seen `ids`, so many bytes under the budget."""
    vocabulary, passages = corpus.vocabulary, side_by_side(ids)
    offered = ~vocabulary.hidden[passages[1:]]
    rows = stored.network.lexicon.rows(vocabulary.words, corpus.rules.spelling)
    words = Words.of(rows, vocabulary.counts, torch.device("cpu"))
    neural = token_losses(stored.network, words, torch.tensor(passages)).double().neg().exp().numpy()[offered]
    smaller, plain = (ngram_probabilities(pack(less), passages)[offered] for less in (stored.size, 0))
    weight = tune_weight(neural, smaller)
    return _Verdict(weight, perplexity(mix(neural, smaller, weight)), perplexity(plain))


def _noting(model: TrainedModel, *notes: str) -> TrainedModel:
    return replace(model, notes=[*model.notes, *notes])
