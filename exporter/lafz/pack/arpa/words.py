"""An ARPA file's words -> the model's vocabulary.

Another toolkit's words were cut by other rules, or by none, and the page will cut typed text by ours.
So unless the text is taken as `tokenized`, `"Hello,` counts as its first token where it comes next,
as its last where it opens a history, and the spellings of one word merge as they do in a corpus.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from lafz.arrays import Flags, Floats, Ints
from lafz.pack.arpa.names import END, START, token_named
from lafz.text.tokens import BREAK, BREAK_ID, FIRST_WORD_ID, LONGEST_WORD, UNKNOWN, UNKNOWN_ID
from lafz.text.vocabulary import Sightings, Vocabulary, WordIds, WordRules, choose_words

NOWHERE = -1
"""In place of a word id, where a word cannot stand. Its n-gram is dropped."""

_MOST_SIGHTINGS = 1e9


@dataclass(frozen=True)
class WordMap:
    vocabulary: Vocabulary
    unigram: Floats
    """By word id."""
    ids: WordIds
    """By token number."""
    opening: Ints
    """By listed word: its token number as the oldest word of a history."""
    inner: Ints
    """By listed word: its token number further on in a history."""
    following: Ints
    """By listed word: its token number as the next word."""
    sentence_ends: Ints
    """The token numbers after which our tokenizer always ends the sentence."""
    is_exact: bool
    """Whether the file's probabilities and back-off weights hold as they stand."""

    def convert(self, history: Ints, word: Ints | None = None) -> Ints:
        """Rows of listed words -> rows of word ids, with NOWHERE in those that the model cannot hold."""
        next_word = [] if word is None else [self.following.take(word)]
        tokens = np.column_stack(
            [self.opening.take(history[:, 0]), self.inner.take(history[:, 1:]), *next_word]
        )
        ids = self.ids.inside.take(tokens)
        starts = tokens[:, 0] == BREAK_ID
        ids[starts, 1:2] = self.ids.at_start.take(tokens[starts, 1:2])
        ids[(tokens == NOWHERE) | ((ids == UNKNOWN_ID) & (tokens != UNKNOWN_ID))] = NOWHERE
        return ids

    def capped(self, size: int) -> "WordMap":
        """With all but the `size` commonest words made unknown."""
        if size >= len(self.vocabulary):
            return self
        unigram = self.unigram[:size].copy()
        unigram[UNKNOWN_ID] += self.unigram[size:].sum()
        vocabulary, ids = self.vocabulary.head(size), self.ids.capped(size)
        return replace(self, vocabulary=vocabulary, unigram=unigram / unigram.sum(), ids=ids, is_exact=False)


def map_words(names: list[str], probability: Floats, bigrams: Iterable[Ints], rules: WordRules) -> WordMap:
    """`names` are the listed words, `probability` is by listed word, and `bigrams` are rows of them."""
    is_start, is_end = (np.array([name == marker for name in names]) for marker in (START, END))
    probability = np.where(is_start, 0, probability)
    pieces = _tokens_of(names, rules)
    spellings = dict.fromkeys(
        [UNKNOWN, BREAK, *(t for piece in pieces for t in piece if len(t) <= LONGEST_WORD)]
    )
    numbers = {token: number for number, token in enumerate(spellings)}
    tokens = np.array([numbers.get(token, UNKNOWN_ID) for piece in pieces for token in piece], np.int64)
    lengths = np.array(list(map(len, pieces)))
    first, last = (
        np.array([numbers.get(piece[end], NOWHERE) if piece else NOWHERE for piece in pieces])
        for end in (0, -1)
    )
    mass = np.bincount(tokens, probability.repeat(lengths), len(numbers)).astype(np.float64)
    starting = probability * _share_at_start(bigrams, last == BREAK_ID)
    mass_at_start = np.bincount(first.clip(UNKNOWN_ID), starting, len(numbers)).astype(np.float64)
    vocabulary, ids = choose_words(_sightings(list(numbers), mass, mass_at_start), rules, min_count=1)

    unigram = np.bincount(ids.inside, mass, len(vocabulary)).astype(np.float64)
    # A closed vocabulary has no unknown word. It is then as likely as the rarest word, not impossible.
    unigram[unigram == 0] = unigram.min(where=unigram > 0, initial=1)
    is_exact = (lengths == 1).all() and len(vocabulary) == len(numbers)
    return WordMap(
        vocabulary,
        unigram.clip(max=1) if is_exact else unigram / unigram.sum(),
        ids,
        opening=np.where(is_end, NOWHERE, last),
        inner=np.where((lengths == 1) & (first != BREAK_ID), first, NOWHERE),
        following=np.where(is_start, NOWHERE, first),
        sentence_ends=np.unique(np.array([numbers[p[-2]] for p in pieces if p[1:] and p[-1] == BREAK], int)),
        is_exact=bool(is_exact),
    )


def _tokens_of(names: list[str], rules: WordRules) -> list[list[str]]:
    words = list(map(token_named, names))
    if rules.tokenizer.tokenized:
        return [[word] for word in words]
    # Models for speech recognition are often in capitals throughout, which nobody wants to be offered.
    in_capitals = "".join(word for word in words if word.isalpha()).isupper()
    return [
        [word] if " " in word else rules.tokenizer.tokens(rules.spelling.lower(word) if in_capitals else word)
        for word in words
    ]


def _share_at_start(bigrams: Iterable[Ints], ends_sentence: Flags) -> Floats:
    """By listed word: the share of its bigrams in which it opens a sentence, where a capital says nothing."""
    total, at_start = np.zeros((2, len(ends_sentence)))
    for rows in bigrams:
        np.add.at(total, rows[:, 1], 1.0)
        np.add.at(at_start, rows[ends_sentence[rows[:, 0]], 1], 1.0)
    return np.asarray(at_start / np.maximum(total, 1))


def _sightings(spellings: list[str], mass: Floats, mass_at_start: Floats) -> Sightings:
    """ARPA has no counts. These are in proportion to the probabilities, with the rarest word seen once."""
    once = max(mass[FIRST_WORD_ID:].min(initial=1), mass.sum() / _MOST_SIGHTINGS)
    total = np.maximum(np.rint(mass / once), 1).astype(np.int64)
    return Sightings(spellings, total, np.minimum(np.rint(mass_at_start / once).astype(np.int64), total))
