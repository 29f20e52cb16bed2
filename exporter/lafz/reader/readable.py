"""Reads the JSON format. Twin: web/engine/readable.js."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from lafz.reader.row import Row
from lafz.reader.vocabulary import Vocabulary, WordList, ids_to_places
from lafz.text.tokens import FIRST_WORD_ID


class File:
    def __init__(self, data: bytes) -> None:
        self._document = json.loads(data)

    def header(self) -> dict[str, Any]:
        return dict(self._document["header"])

    def words(self) -> WordList:
        special, listed = self._document["words"][:FIRST_WORD_ID], self._document["words"][FIRST_WORD_ID:]
        counts = [item["count"] for item in listed]
        by_id = special + [listed[place] for place in ids_to_places(counts)]
        return WordList(
            [item["word"] for item in listed],
            counts,
            [item["hidden"] for item in by_id],
            [item["cost"] for item in by_id],
        )

    def rows(self, vocabulary: Vocabulary) -> "Shard":
        return Shard(self._document["rows"], vocabulary)


class Shard:
    def __init__(self, rows: list[dict[str, Any]], vocabulary: Vocabulary) -> None:
        id_of = {word: number for number, word in enumerate(vocabulary.words)}.__getitem__
        self._rows = {
            tuple(map(id_of, row["history"])): Row(
                list(map(id_of, row["next"])), row["costs"], row["backoff"], vocabulary
            )
            for row in rows
        }

    def rows(self, history: Sequence[int]) -> list[Row]:
        endings = (tuple(history[-length:]) for length in range(1, len(history) + 1))
        return [self._rows[ending] for ending in endings if ending in self._rows]

    def all_rows(self) -> Iterator[tuple[tuple[int, ...], Row]]:
        return iter(self._rows.items())
