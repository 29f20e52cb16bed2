"""The models that `lafz compare` sets side by side, all estimated from one counting of the training part."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lafz.ngram.count import count_sources
from lafz.ngram.estimate import estimate_model
from lafz.ngram.estimators import make_estimator
from lafz.ngram.interpolation import tuned_weights
from lafz.options import ModelOptions, Source
from lafz.pack.shards import pack_model
from lafz.reader.predictor import Predictor
from lafz.text.encoding import EncodedCorpus, encode_corpus
from lafz.training import describe, within_budget

SMOOTHING_NAMES = {
    "kneser-ney": "Kneser-Ney",
    "laplace": "Laplace",
    "interpolation": "interpolation",
    "stupid-backoff": "stupid back-off",
    "backoff": "Katz back-off",
}
_ORDER_NAMES = {1: "Unigram", 2: "Bigram", 3: "Trigram"}


class Candidate(NamedTuple):
    smoothing: str
    order: int

    @property
    def name(self) -> str:
        return f"{_ORDER_NAMES.get(self.order, f'{self.order}-gram')} {SMOOTHING_NAMES[self.smoothing]}"


TABLE = (
    Candidate("laplace", 2),
    Candidate("kneser-ney", 2),
    Candidate("laplace", 3),
    Candidate("kneser-ney", 3),
    Candidate("interpolation", 3),
    Candidate("backoff", 3),
    Candidate("interpolation", 4),
    Candidate("stupid-backoff", 4),
    Candidate("stupid-backoff", 5),
    Candidate("kneser-ney", 5),
)


class Trainer:
    """One corpus, counted once, from which any candidate up to `options.order` is made."""

    def __init__(self, corpus: EncodedCorpus, options: ModelOptions) -> None:
        self.options = options
        self.corpus = within_budget(corpus, options.budget, options.order)
        texts = [*corpus.texts, *filter(None, [corpus.sample])]
        sentences = [self.corpus.sentences(text) for text in texts]
        self._counts, *self._held_out = count_sources(sentences, len(self.corpus.vocabulary), options.order)

    def weights(self, candidate: Candidate) -> tuple[float, ...] | None:
        if candidate.smoothing != "interpolation":
            return None
        tuned = tuned_weights(*(counts.up_to(candidate.order) for counts in (self._counts, *self._held_out)))
        # Rounded, so that a command line can repeat them.
        return tuple(float(f"{weight:.3g}") for weight in tuned)

    def predictor(self, candidate: Candidate, weights: tuple[float, ...] | None = None) -> Predictor:
        """The candidate, packed as a site would hold it and opened by the reader."""
        corpus, counts = self.corpus, self._counts.up_to(candidate.order)
        model = estimate_model(counts, make_estimator(candidate.smoothing, counts, weights))
        options = replace(self.options, smoothing=candidate.smoothing, order=candidate.order)
        packed = pack_model(model, corpus.vocabulary, describe(options, corpus.profile, corpus.rules))
        return Predictor(packed.entry, lambda file: packed.files[file["path"]])


def encode_documents(
    options: ModelOptions, folder: Path, training: Iterable[bytes], tuning: Iterable[bytes] | None = None
) -> EncodedCorpus:
    """The parts pass through files in `folder`, to become words exactly as a build's corpus does."""

    def written(name: str, documents: Iterable[bytes]) -> str:
        (folder / name).write_bytes(b"\n".join(documents))
        return str(folder / name)

    sources = (Source(written("training.txt", training)),)
    tune_on = None if tuning is None else written("tuning.txt", tuning)
    return encode_corpus(replace(options, sources=sources, tune_on=tune_on, keep_repeats=True))
