"""Slow, obvious twins of the vectorised code, and ways to read its tables as dictionaries."""

import random
from collections import Counter
from functools import cache

import numpy as np

from lafz.ngram.tables import next_words
from lafz.text.tokens import BREAK_ID, FIRST_WORD_ID


def random_sentences(seed, count, vocabulary_size):
    chance = random.Random(seed)
    words = range(FIRST_WORD_ID, vocabulary_size)
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    return [chance.choices(words, weights, k=chance.randint(1, 9)) for _ in range(count)]


def as_blocks(sentences, sentences_a_block=50):
    groups = (sentences[at : at + sentences_a_block] for at in range(0, len(sentences), sentences_a_block))
    return [
        np.array([BREAK_ID, *(word for s in group for word in [*s, BREAK_ID])], np.int32) for group in groups
    ]


def raw_counts(sentences, order):
    counts = Counter()
    for sentence in sentences:
        padded = (BREAK_ID, *sentence, BREAK_ID)
        for end in range(2, len(padded) + 1):
            counts.update(padded[start:end] for start in range(max(0, end - order), end))
    return counts


def kneser_ney(sentences, vocabulary_size, order):
    """p(history, word), straight from Chen and Goodman's equations."""
    raw = raw_counts(sentences, order)
    to_the_left = Counter(ngram[1:] for ngram in raw)
    starts_sentence = {ngram for ngram in raw if len(ngram) > 1 and ngram[0] == BREAK_ID}
    adjusted = {g: raw[g] if len(g) == order or g in starts_sentence else to_the_left[g] for g in raw}

    @cache
    def discount(length, count):
        n = Counter(c for ngram, c in adjusted.items() if len(ngram) == length)
        formula = [0, 0, 0, 0]
        if n[1] and n[2] and n[3]:
            y = n[1] / (n[1] + 2 * n[2])
            formula = [0, *(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))]
        return (formula if min(formula[1:]) > 0 else [0, 0.5, 1, 1.5])[min(count, 3)]

    @cache
    def probability(history, word):
        lower = probability(history[1:], word) if history else 1 / vocabulary_size
        row = [adjusted.get((*history, other), 0) for other in range(vocabulary_size)]
        if not any(row):
            return lower
        freed = sum(discount(len(history) + 1, count) for count in row)
        return (row[word] - discount(len(history) + 1, row[word]) + freed * lower) / sum(row)

    return probability


def spelled_out(part):
    """For each order of a part's `Ngrams`: its histories and its n-grams, as tuples of word ids."""
    histories = [()]
    for ngrams, words in zip(part, next_words(part), strict=True):
        histories = [
            (int(word), *histories[parent]) for word, parent in zip(ngrams.oldest, ngrams.parent, strict=True)
        ]
        yield (
            histories,
            [(*histories[row], int(word)) for row, word in zip(ngrams.history, words, strict=True)],
        )


class Lookup:
    """A model's tables as dictionaries."""

    def __init__(self, unigram, parts):
        self.listed = {(word,): probability for word, probability in enumerate(unigram)}
        self.backoffs = {}
        for part in parts:
            for table, (histories, ngrams) in zip(part, spelled_out([t.ngrams for t in part]), strict=True):
                self.listed.update(zip(ngrams, table.probability, strict=True))
                self.backoffs.update(zip(histories, table.backoff, strict=True))

    def __call__(self, history, word):
        if (*history, word) in self.listed:
            return self.listed[*history, word]
        return self.backoffs.get(history, 1) * self(history[1:], word)
