"""The readable format: the same model as JSON, a word or a row to a line. docs/format.md specifies it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import orjson

from lafz.arrays import Ints, offsets
from lafz.pack.rows import Trie
from lafz.text.tokens import FIRST_WORD_ID
from lafz.text.vocabulary import Vocabulary

FORMAT = "json"
SUFFIX = ".json"


def core_file(header: dict[str, Any], vocabulary: Vocabulary, unigram: Ints, trie: Trie) -> bytes:
    return _document(
        header=orjson.dumps(header),
        words=_lines(_words(vocabulary, unigram)),
        rows=_lines(_rows(vocabulary, trie)),
    )


def words_file(vocabulary: Vocabulary, unigram: Ints) -> bytes:
    return _document(words=_lines(_words(vocabulary, unigram)))


def rows_file(vocabulary: Vocabulary, trie: Trie) -> bytes:
    return _document(rows=_lines(_rows(vocabulary, trie)))


def _words(vocabulary: Vocabulary, unigram: Ints) -> Iterator[dict[str, Any]]:
    counts, hidden, costs = vocabulary.counts.tolist(), vocabulary.hidden.tolist(), unigram.tolist()
    for word in [*range(FIRST_WORD_ID), *vocabulary.in_key_order.tolist()]:
        yield {
            "word": vocabulary.words[word],
            "count": counts[word],
            "cost": costs[word],
            "hidden": hidden[word],
        }


def _rows(vocabulary: Vocabulary, trie: Trie) -> Iterator[dict[str, Any]]:
    spelled = np.array(vocabulary.words, object)
    parents: list[list[str]] = [[]] * len(trie[0].oldest) if trie else []
    for rows in trie:
        histories = [[word, *parent] for word, parent in zip(spelled[rows.oldest], parents, strict=True)]
        best_first = np.lexsort((rows.word, rows.cost, np.repeat(np.arange(len(histories)), rows.length)))
        words, costs = spelled[rows.word[best_first]].tolist(), rows.cost.tolist()
        bounds = pairwise(offsets(rows.length).tolist())
        for history, backoff, (start, end) in zip(histories, rows.backoff.tolist(), bounds, strict=True):
            yield {
                "history": history,
                "backoff": backoff,
                "next": words[start:end],
                "costs": costs[start:end],
            }
        parents = [
            histories[parent] for parent in np.repeat(np.arange(len(histories)), rows.children).tolist()
        ]


def _lines(items: Iterable[dict[str, Any]]) -> bytes:
    return b"[\n" + b",\n".join(map(orjson.dumps, items)) + b"\n]"


def _document(**parts: bytes) -> bytes:
    return b"{" + b",\n".join(orjson.dumps(key) + b":" + value for key, value in parts.items()) + b"}\n"
