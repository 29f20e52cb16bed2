"""The comparison itself: a table of models, and curves of accuracy against order, corpus size and bytes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from lafz.collector import collector_paused
from lafz.errors import LafzError
from lafz.evaluation.candidates import SMOOTHING_NAMES, TABLE, Candidate, Trainer, encode_documents
from lafz.evaluation.cases import filled_lines, sample_cases, shuffled
from lafz.evaluation.intervals import Bootstrap
from lafz.evaluation.measure import Figures, bytes_of, figures_of, rank_with, suggester
from lafz.evaluation.misses import analyse_misses
from lafz.evaluation.ranking import Ratio, accuracy_ratios, next_word_ranks, value_of
from lafz.evaluation.split import Split
from lafz.evaluation.tokens import EncodedTest, encode_test
from lafz.options import MAX_ORDER, ModelOptions
from lafz.progress import Progress
from lafz.reader.predictor import Predictor

HEADLINE = "top_5"
"""The figure that picks the winner, and that the curves show."""

_ORDERS = {
    "kneser-ney": (1, 2, 3, 4, 5),
    "interpolation": (2, 3, 4),
    "stupid-backoff": (2, 3, 4, 5),
    "laplace": (2, 3),
}
_TRIGRAM = Candidate("kneser-ney", 3)
_GROWING = (Candidate("kneser-ney", 2), _TRIGRAM)
_CORPUS_DIVISORS = (64, 16, 4)
_BUDGETS = (30_000, 100_000, 300_000, 1_000_000, 2_000_000, 5_000_000)


class Experiment:
    """Every model meets the same sample of the same test part."""

    def __init__(
        self, options: ModelOptions, split: Split, words: int, folder: Path, progress: Progress
    ) -> None:
        self._options = replace(options, order=MAX_ORDER)
        self._split = split
        self._folder = folder
        self._progress = progress
        self.corpus = encode_documents(options, folder, split.training, split.tuning)
        self._lines = shuffled(filled_lines(split.test))
        self._cases = sample_cases(self._lines, self.corpus.rules.tokenizer, self.corpus.profile, words)
        self._bootstrap = Bootstrap(self._cases)
        self._trainer = Trainer(self.corpus, self._options)
        self._encoded: EncodedTest | None = None
        self._hits: dict[Candidate, Ratio] = {}
        self._bytes: dict[Candidate, int] = {}

    def table(self) -> list[Figures]:
        """Each row also says how far it is behind the best, with a paired interval."""
        rows = [self._row(candidate) for candidate in TABLE]
        best, each = max((self._hits[candidate] for candidate in TABLE), key=value_of)
        for candidate, row in zip(TABLE, rows, strict=True):
            gap = best - self._hits[candidate][0], each
            row["behind_best"], row["intervals"]["behind_best"] = value_of(gap), self._bootstrap.interval(gap)
        return rows

    def curves(self) -> dict[str, dict[str, list[Figures]]]:
        """By chart and by series. Call it after `table`, whose models it does not make again."""
        by_order = {
            SMOOTHING_NAMES[smoothing]: [
                self._point(n, self._hits_of(Candidate(smoothing, n))) for n in orders
            ]
            for smoothing, orders in _ORDERS.items()
        }
        return {
            "order": by_order,
            "training_words": self._by_corpus_size(),
            "bytes": {
                f"{_TRIGRAM.name}, pruned": list(self._by_bytes()),
                "The table's models, by number": [
                    self._point(self._bytes[candidate], self._hits[candidate]) | {"name": candidate.name}
                    for candidate in TABLE
                ],
            },
        }

    @collector_paused()
    def _row(self, candidate: Candidate) -> Figures:
        self._progress(candidate.name, 0, None)
        weights = self._trainer.weights(candidate)
        predictor = self._trainer.predictor(candidate, weights)
        self._encoded = self._encoded or encode_test(self._lines, predictor)
        ranking = rank_with(predictor, self._cases)
        self._hits[candidate] = accuracy_ratios(ranking.next_word)[HEADLINE]
        self._bytes[candidate] = bytes_of(predictor)
        figures = figures_of(predictor, ranking, self._encoded, self._bootstrap)
        return {
            "name": candidate.name,
            "weights": weights,
            **figures,
            "misses": analyse_misses(predictor, ranking),
        }

    def _hits_of(self, candidate: Candidate) -> Ratio:
        if candidate in self._hits:
            return self._hits[candidate]
        self._progress(candidate.name, 0, None)
        return self._measure(self._trainer.predictor(candidate, self._trainer.weights(candidate)))

    def _by_corpus_size(self) -> dict[str, list[Figures]]:
        series: dict[str, list[Figures]] = {candidate.name: [] for candidate in _GROWING}
        training = self._split.training
        for count in sorted({len(training) // divisor for divisor in _CORPUS_DIVISORS} - {0}):
            self._progress("Smaller corpora", count, len(training))
            try:
                corpus = encode_documents(self._options, self._folder, training[:count])
            except LafzError:  # These few documents hold no words, or none in the language.
                continue
            trainer = Trainer(corpus, replace(self._options, order=_TRIGRAM.order))
            for candidate in _GROWING:
                hits = self._measure(trainer.predictor(candidate))
                series[candidate.name].append(self._point(corpus.word_count, hits))
        for candidate in _GROWING:
            series[candidate.name].append(self._point(self.corpus.word_count, self._hits[candidate]))
        return series

    def _by_bytes(self) -> Iterator[Figures]:
        for budget in _BUDGETS:
            # Nearer to the whole model than this, a budget prunes too little to show.
            if budget < self._bytes[_TRIGRAM] / 2:
                self._progress("Smaller models", budget, _BUDGETS[-1])
                options = replace(self._options, order=_TRIGRAM.order, size=budget)
                predictor = Trainer(self.corpus, options).predictor(_TRIGRAM)
                yield self._point(bytes_of(predictor), self._measure(predictor))
        yield self._point(self._bytes[_TRIGRAM], self._hits[_TRIGRAM])

    @collector_paused()
    def _measure(self, predictor: Predictor) -> Ratio:
        ranks = next_word_ranks(self._cases, suggester(predictor), cache(predictor.model.spelling.fold))
        return accuracy_ratios(ranks)[HEADLINE]

    def _point(self, x: int, hits: Ratio) -> Figures:
        return {"x": x, HEADLINE: value_of(hits), "interval": self._bootstrap.interval(hits)}
