"""The exact best words of a back-off model, from the heads of a few rows. Twin: web/engine/search.js.

    "i want"  to 2, a 9            back-off 3
    "want"    to 3, a 7, more 10   back-off 4    "more" costs 3 + 10; "a" is settled by the row above
    (none)    the 12, to 14, ...                 "the" costs 3 + 4 + 12

Each row runs from best to worst, so it is left at the first word that cannot make the list.
"""

from bisect import insort
from collections.abc import Callable, Sequence

from lafz.reader.row import Row


def best_words(
    rows: Sequence[Row], span: tuple[int, int], k: int, allowed: Callable[[int], bool]
) -> list[tuple[int, int]]:
    """Up to k of (cost, word id), the best first. `rows` starts with the longest history."""
    best: list[tuple[int, int]] = []
    settled: dict[int, int] = {}
    penalty = 0
    for row in rows:
        for position in row.matches(*span):
            word = row.words[position]
            candidate = (penalty + row.costs[position], word)
            if len(best) == k and candidate > best[-1]:
                break
            # A longer history's words are all in the row below it, so one row settles the matter.
            if word not in settled and allowed(word):
                insort(best, candidate)
                del best[k:]
        penalty += row.backoff
        if row is not rows[-1]:
            settled = row.cost_of
    return best


def word_cost(rows: Sequence[Row], unigram_costs: Sequence[int], word: int) -> int:
    """`rows` starts with the longest history, and leaves out the unigrams."""
    penalty = 0
    for row in rows:
        if word in row.cost_of:
            return penalty + row.cost_of[word]
        penalty += row.backoff
    return penalty + unigram_costs[word]
