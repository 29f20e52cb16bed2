"""A stored model -> the text of an ARPA file that gives every n-gram the same score."""

import math
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lafz.arrays import Ints, run_starts
from lafz.collector import collector_paused
from lafz.pack.arpa.keys import number_rows
from lafz.pack.arpa.names import SCORES_COMMENT, START, arpa_name
from lafz.progress import Progress, silent
from lafz.reader.model import NgramModel
from lafz.text.tokens import BREAK_ID
from lafz.workers import parallel_map

_NEVER = -99
_LINES_AT_ONCE = 200_000


@dataclass(frozen=True)
class _Costs:
    """N-grams of one order, each with a cost. START has an id of its own, after the last word."""

    words: Ints
    cost: Ints


@dataclass(frozen=True)
class _Section:
    entries: _Costs
    backoff: Ints | None
    """By n-gram; None at the highest order."""


def arpa_text(model: NgramModel, progress: Progress = silent) -> Iterator[bytes]:
    sections = _sections(model, progress)
    names = pa.array([*map(arpa_name, model.vocabulary.words), START])
    counts = "".join(f"ngram {order}={len(s.entries.cost)}\n" for order, s in enumerate(sections, 1))
    comment = "" if model.header["normalised"] else SCORES_COMMENT + "\n"
    yield f"{comment}\\data\\\n{counts}".encode()
    for order, section in enumerate(sections, 1):
        progress("Writing", order - 1, len(sections))
        yield f"\n\\{order}-grams:\n".encode()
        starts = range(0, len(section.entries.cost), _LINES_AT_ONCE)
        yield from parallel_map(partial(_lines, section, names, model.scale), starts)
    yield b"\n\\end\\\n"


@collector_paused()
def _sections(model: NgramModel, progress: Progress) -> list[_Section]:
    entries, histories = _stored(model, progress)
    sections = [_Section(entries.pop(), None)]
    while entries:
        sections.append(_with_backoffs(entries.pop(), histories.pop(), sections[-1].entries, model))
    return sections[::-1]


def _stored(model: NgramModel, progress: Progress) -> tuple[list[_Costs], list[_Costs]]:
    """For each order: its n-grams, and those that are histories, with their back-off costs."""
    # KenLM cannot load a model of order 1, so that gets an empty section of bigrams.
    depths = [[array("i") for _ in range(5)] for _ in range(max(model.order - 1, 1))]
    for number, (history, row) in enumerate(model.all_rows()):
        history_words, backoffs, lengths, words, costs = depths[len(history) - 1]
        history_words.extend(history)
        backoffs.append(row.backoff)
        lengths.append(len(row.words))
        words.fromlist(row.words)
        costs.fromlist(row.costs)
        if not number % 10_000:
            progress("Reading rows", number, None)
    start = len(model.vocabulary)
    never = round(_NEVER / _log_step(model.scale))
    entries = [_Costs(np.arange(start + 1)[:, None], np.array([*model.vocabulary.costs, never]))]
    histories = []
    while depths:
        flat, backoff, length, word, cost = map(np.asarray, depths.pop(0))
        older = np.where(flat == BREAK_ID, start, flat).reshape(-1, len(entries))
        histories.append(_Costs(older, backoff))
        entries.append(_Costs(np.column_stack([older.repeat(length, axis=0), word]), cost))
    return entries, histories


def _with_backoffs(entries: _Costs, histories: _Costs, longer: _Costs, model: NgramModel) -> _Section:
    """ARPA lists the history of every longer n-gram. One that pruning took gets what backing off gives it."""
    prefixes = longer.words[:, :-1]
    words = np.concatenate(
        [entries.words, histories.words, prefixes.compress(run_starts(*prefixes.T), axis=0)]
    )
    firsts, numbers = number_rows(words)
    is_stored = firsts < len(entries.cost)
    missing = words[firsts[~is_stored]]
    missing[missing == len(model.vocabulary)] = BREAK_ID
    cost, backoff = np.zeros((2, len(firsts)), np.int32)
    cost[is_stored] = entries.cost.take(firsts[is_stored])
    cost[~is_stored] = [max(0, model.cost(ngram[:-1], ngram[-1])) for ngram in missing.tolist()]
    backoff[numbers[len(entries.cost) :][: len(histories.cost)]] = histories.cost
    return _Section(_Costs(words[firsts], cost), backoff)


def _lines(section: _Section, names: pa.Array, scale: int, start: int) -> bytes:
    span = slice(start, start + _LINES_AT_ONCE)
    ngrams = pc.binary_join_element_wise(*map(names.take, section.entries.words[span].T), " ")
    fields = [_logarithms(section.entries.cost[span], scale), ngrams]
    if section.backoff is not None:
        fields.append(_logarithms(section.backoff[span], scale))
    lines = pc.binary_join_element_wise(*fields, "\t")
    text: str = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_py()
    return text.encode() + b"\n"


def _logarithms(costs: Ints, scale: int) -> pa.Array:
    values, which = np.unique(costs, return_inverse=True)
    return pa.array([f"{value * _log_step(scale) or 0:.7g}" for value in values.tolist()]).take(which)


def _log_step(scale: int) -> float:
    return -math.log10(2) / scale
