"""The few array idioms that counting and packing share."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]


def sort_order(keys: Ints) -> tuple[Ints, Ints]:
    """A stable order of non-negative keys, and the keys in that order.

    Sorting values is far quicker than `argsort`, so each key carries its index where 63 bits hold both.
    """
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits > 63:
        order = np.argsort(keys, kind="stable")
        return order, keys[order]
    packed = np.left_shift(keys, index_bits, dtype=np.int64)
    packed |= np.arange(len(keys))
    packed.sort()
    order = packed & ((1 << index_bits) - 1)
    packed >>= index_bits
    return order, packed


def join_keys(major: Ints, minor: Ints) -> Ints:
    """One key that sorts as the pair does."""
    keys = np.left_shift(major, int(minor.max(initial=0)).bit_length(), dtype=np.int64)
    keys |= minor
    return keys


def run_starts(*columns: Ints) -> Flags:
    """Where a row differs from the one before: [4, 4, 7] -> [True, False, True]."""
    starts = np.zeros(len(columns[0]), bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def number_runs(starts: Flags) -> Ints:
    """[True, False, True] -> [0, 0, 1]."""
    numbers = np.cumsum(starts, dtype=np.int32)
    numbers -= 1
    return numbers


def invert(order: Ints) -> Ints:
    """Where each item went, given which item stands in each place."""
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order), dtype=np.int32)
    return places


def offsets(lengths: Ints) -> Ints:
    """[2, 0, 3] -> [0, 2, 2, 5]."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
