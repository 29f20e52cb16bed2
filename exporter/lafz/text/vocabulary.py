"""Spellings and their counts -> the model's words, numbered by falling frequency."""

import re
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

import numpy as np
import pyarrow as pa

from lafz.arrays import Flags, Ints, invert, join_keys, offsets, sort_order
from lafz.text.spelling import Spelling, key_order
from lafz.text.tokens import BREAK, BREAK_ID, FIRST_WORD_ID, UNKNOWN, UNKNOWN_ID, Tokenizer
from lafz.text.variants import LEAST_SHARE, distinct_words

_COMMON_RATE = 1 / 100_000


@dataclass(frozen=True)
class Vocabulary:
    """All is by word id: UNKNOWN, BREAK, then the words by falling count, equal counts in key order."""

    words: list[str]
    counts: Ints
    hidden: Flags
    """Serves as context, and is never suggested."""
    place: Ints
    """Rises with the search key."""

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def in_key_order(self) -> Ints:
        return FIRST_WORD_ID + np.argsort(self.place[FIRST_WORD_ID:])

    def head(self, size: int) -> "Vocabulary":
        return Vocabulary(self.words[:size], self.counts[:size], self.hidden[:size], self.place[:size])


@dataclass(frozen=True)
class WordIds:
    """The word id of each spelling, which for a capitalised one depends on where it stands."""

    inside: Ints
    at_start: Ints

    def convert(self, tokens: Ints) -> Ints:
        ids = self.inside.take(tokens)
        firsts = np.flatnonzero(tokens[:-1] == BREAK_ID) + 1
        ids[firsts] = self.at_start[tokens[firsts]]
        return ids

    def through(self, ids: Ints) -> "WordIds":
        return WordIds(ids[self.inside].astype(np.int32), ids[self.at_start].astype(np.int32))

    def capped(self, size: int) -> "WordIds":
        """With the words past the first `size` made unknown."""
        ids = np.arange(max(self.inside.max(), self.at_start.max()) + 1)
        return self.through(np.where(ids < size, ids, UNKNOWN_ID))


@dataclass(frozen=True)
class Sightings:
    """How often each spelling was seen. The first two are UNKNOWN and BREAK."""

    spellings: list[str]
    total: Ints
    at_start: Ints


@dataclass(frozen=True)
class WordRules:
    tokenizer: Tokenizer
    spelling: Spelling
    blocked: frozenset[str] = frozenset()
    """Search keys, in which `*` stands for any letters."""

    def is_blocked(self, key: str) -> bool:
        return key in self.blocked or bool(self._wildcards.fullmatch(key))

    @cached_property
    def _wildcards(self) -> re.Pattern[str]:
        patterns = (re.escape(key).replace(r"\*", ".*") for key in self.blocked if "*" in key)
        return re.compile("|".join(patterns) or "(?!)")


def choose_words(sightings: Sightings, rules: WordRules, min_count: int) -> tuple[Vocabulary, WordIds]:
    """Merge each word's spellings, and make the words seen fewer than `min_count` times unknown."""
    keys = rules.spelling.fold("\n".join(sightings.spellings)).split("\n")
    itself = np.arange(len(keys))
    shown_as = WordIds(itself, itself)
    if not rules.tokenizer.tokenized:
        shown_as = _merge_spellings(sightings, keys, rules.spelling, min_count)
    counts = np.bincount(shown_as.inside, sightings.total - sightings.at_start, len(keys))
    counts += np.bincount(shown_as.at_start, sightings.at_start, len(keys))
    kept = FIRST_WORD_ID + np.flatnonzero(counts[FIRST_WORD_ID:] >= min_count)
    vocabulary, kept_ids = number_words(
        [sightings.spellings[index] for index in kept.tolist()], counts[kept], rules
    )
    ids = np.full(len(keys), UNKNOWN_ID)
    ids[BREAK_ID] = BREAK_ID
    ids[kept] = kept_ids
    return vocabulary, shown_as.through(ids)


def number_words(words: list[str], counts: np.ndarray, rules: WordRules) -> tuple[Vocabulary, Ints]:
    """A vocabulary of these distinct words, and the id that each of them got."""
    keys = rules.spelling.fold("\n".join(words)).split("\n")[: len(words)]
    sortable = [key_order(f"{key}\0{word}") for key, word in zip(keys, words, strict=True)]
    place = invert(np.array(sorted(range(len(words)), key=sortable.__getitem__), np.int64))
    is_word = rules.tokenizer.is_word
    hidden = np.array(
        [rules.is_blocked(key) or not is_word(word) for key, word in zip(keys, words, strict=True)], bool
    )
    order = np.lexsort((place, -counts))
    vocabulary = Vocabulary(
        words=[UNKNOWN, BREAK, *(words[index] for index in order.tolist())],
        counts=np.concatenate([[0, 0], counts[order]]).astype(np.int64),
        hidden=np.concatenate([[True, True], hidden[order]]),
        place=np.concatenate([[-1, -1], place[order]]),
    )
    return vocabulary, FIRST_WORD_ID + invert(order)


def _merge_spellings(sightings: Sightings, keys: list[str], spelling: Spelling, min_count: int) -> WordIds:
    """For each spelling, the spelling that stands for its word."""
    group = pa.array(keys, pa.large_string()).dictionary_encode().indices.to_numpy()
    # A first word's capital is no evidence, so such sightings only break ties.
    capitalised = np.fromiter(map(str.istitle, map(itemgetter(0), sightings.spellings)), bool)
    evidence = (
        sightings.total - sightings.at_start * capitalised + sightings.total / (sightings.total + 1) / 2
    )
    order, _ = sort_order(join_keys(group, invert(np.argsort(-evidence, kind="stable"))))
    bounds = offsets(np.bincount(group))
    usual = order[bounds[:-1]][group]
    shown_as = WordIds(inside=usual, at_start=usual.copy())

    least = max(min_count, 2)
    common = max(least, _COMMON_RATE * sightings.total.sum())
    needed = np.clip(LEAST_SHARE * np.bincount(group, evidence), least, common)[group]
    contested = np.flatnonzero(np.bincount(group[(evidence >= needed) & (usual != np.arange(len(usual)))]))
    for start, end in zip(bounds[contested].tolist(), bounds[contested + 1].tolist(), strict=True):
        members = {sightings.spellings[index]: index for index in order[start:end].tolist()}
        seen = {word: float(evidence[index]) for word, index in members.items()}
        words = distinct_words(seen, spelling, least=least, common=common)
        for word, index in members.items() if len(words) > 1 else ():
            shown_as.inside[index] = members[words[spelling.closest(word, words, at_start=False)]]
            shown_as.at_start[index] = members[words[spelling.closest(word, words, at_start=True)]]
    return shown_as
