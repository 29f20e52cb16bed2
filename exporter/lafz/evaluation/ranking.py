"""The ranking protocol, for anything that turns the text before the caret into a list of words."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lafz.arrays import Floats, Ints
from lafz.evaluation.cases import Case
from lafz.progress import Progress, silent

DEPTH = 10
"""Ranks are cut here, so this many suggestions are asked for."""
MISS = DEPTH + 1
TOP = (1, 3, 5, 10)
SHOWN = (3, 5)
"""The numbers of suggestions on show for which keystrokes are counted."""

Suggest = Callable[[str], Sequence[str]]
Fold = Callable[[str], str]
Ratio = tuple[Floats, Floats]
"""By case: what it adds to a figure's numerator, and to its denominator."""


@dataclass(frozen=True)
class Ranking:
    cases: Sequence[Case]
    ranks: Sequence[Sequence[int]]
    """By case: what `ranks_while_typing` gives."""
    seconds_per_query: float
    """The median."""

    @property
    def next_word(self) -> Ints:
        """By case: its rank before a letter of it is typed."""
        return np.array([ranks[0] for ranks in self.ranks])


def rank_among(suggestions: Sequence[str], word: str, fold: Fold) -> int:
    """From 1, or MISS. Spellings with one search key are the same word."""
    key = fold(word)
    return next((rank for rank, shown in enumerate(suggestions[:DEPTH], 1) if fold(shown) == key), MISS)


def ranks_while_typing(case: Case, answers: Iterable[Sequence[str]], fold: Fold) -> list[int]:
    """The word's rank after 0, 1, 2... letters. `answers` go with `case.queries()`, and may be lazy."""
    ranks = []
    for suggestions in answers:
        ranks.append(rank_among(suggestions, case.word, fold))
        if ranks[-1] <= min(SHOWN):
            break
    return ranks


def rank_cases(cases: Sequence[Case], suggest: Suggest, fold: Fold, progress: Progress = silent) -> Ranking:
    times = []

    def timed(text: str) -> Sequence[str]:
        started = time.perf_counter()
        suggestions = suggest(text)
        times.append(time.perf_counter() - started)
        return suggestions

    ranks = []
    for case in cases:
        ranks.append(ranks_while_typing(case, map(timed, case.queries()), fold))
        progress("Ranking", len(ranks), len(cases))
    return Ranking(cases, ranks, statistics.median(times))


def next_word_ranks(cases: Sequence[Case], suggest: Suggest, fold: Fold) -> Ints:
    """`Ranking.next_word` alone, for a third of the queries."""
    return np.array([rank_among(suggest(case.before), case.word, fold) for case in cases])


def accuracy_ratios(ranks: Ints) -> dict[str, Ratio]:
    each = np.ones(len(ranks))
    tops = {f"top_{k}": ((ranks <= k) * each, each) for k in TOP}
    return tops | {"mrr": ((ranks <= DEPTH) / ranks, each)}


def keystroke_ratios(ranking: Ranking) -> dict[str, Ratio]:
    """A word costs its letters and a space, or else the letters typed until it shows and one tap."""
    unaided = np.array([len(case.typed) + 1.0 for case in ranking.cases])
    ratios = {}
    for shown in SHOWN:
        aided = [
            next((letters + 1 for letters, rank in enumerate(ranks) if rank <= shown), len(case.typed) + 1)
            for case, ranks in zip(ranking.cases, ranking.ranks, strict=True)
        ]
        ratios[f"saved_{shown}"] = unaided - np.array(aided), unaided
    return ratios


def ranking_ratios(ranking: Ranking) -> dict[str, Ratio]:
    return accuracy_ratios(ranking.next_word) | keystroke_ratios(ranking)


def value_of(ratio: Ratio) -> float:
    return float(ratio[0].sum() / ratio[1].sum())
