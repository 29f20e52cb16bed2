"""Picks the Tajik lines that read most like the Persian text: verse and dictionaries mislead about prose."""

from collections import Counter

import numpy as np

from lafz.vocalizer.sentence import EZAFE_TOKEN
from lafz.vocalizer.training.spelling import Spelled
from lafz.vocalizer.training.text import Text

_LEAST_PERSIAN_WORDS = 100_000
_KEPT_WORDS = 1_100_000
_WINDOW = 100
_RARE = 1e-5


def relevant_lines(
    tajik: Text[str], spelled: dict[str, list[Spelled]], persian_counts: Counter[str]
) -> Text[str]:
    """Without enough Persian text to judge by, or without Tajik text to spare, every line."""
    if persian_counts.total() < _LEAST_PERSIAN_WORDS or len(tajik.numbers) <= _KEPT_WORDS:
        return tajik
    words = (spelled.get(token.removesuffix(EZAFE_TOKEN)) for token in tajik.tokens)
    spellings = [options[0].spelling if options else "" for options in words]
    tajik_counts: Counter[str] = Counter()
    for spelling, count in zip(spellings, tajik.counts(), strict=True):
        tajik_counts[spelling] += count
    in_persian, in_tajik = (
        np.array([counts[spelling] if spelling else 0 for spelling in spellings]) / counts.total() + _RARE
        for counts in (persian_counts, tajik_counts)
    )
    likeness = np.convolve(np.log(in_persian / in_tajik)[tajik.numbers], np.ones(_WINDOW), "same")
    line = tajik.line_numbers()
    by_word = (np.bincount(line, likeness) / np.maximum(np.bincount(line), 1))[line]
    return Text(tajik.tokens, np.append(tajik.numbers[by_word >= np.sort(by_word)[-_KEPT_WORDS]], 0))
