"""Finding equal n-grams among many."""

import numpy as np

from lafz.arrays import Ints, join_keys, number_runs, run_starts, sort_order

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """Where each distinct key first stands, by rising key; and for every key, its number among those."""
    order, sorted_keys = sort_order(keys)
    starts = run_starts(sorted_keys)
    numbers = np.empty(len(keys), np.int32)
    numbers[order] = number_runs(starts)
    return order.compress(starts), numbers


def hashes(rows: Ints) -> Ints:
    """64 bits for each row of words."""
    mixed = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        mixed = (mixed ^ column.astype(np.uint64)) * _MIXER
        mixed ^= mixed >> np.uint64(29)
        mixed *= _MIXER
    return mixed


def number_rows(rows: Ints) -> tuple[Ints, Ints]:
    """`distinct` for rows of words, which sort by their first word, then their second, and so on."""
    firsts, numbers = distinct(rows[:, 0])
    for column in rows.T[1:]:
        firsts, numbers = distinct(join_keys(numbers, column))
    return firsts, numbers
