"""A stored n-gram model, by word id. Twin: web/engine/model.js."""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import starmap
from typing import Protocol

from lafz.errors import LafzError
from lafz.reader import binary, readable
from lafz.reader.index import Entry, File, ReadFile
from lafz.reader.row import Row
from lafz.reader.search import best_words, word_cost
from lafz.reader.vocabulary import Vocabulary
from lafz.text.profile import Profile
from lafz.text.spelling import Spelling


class _Shard(Protocol):
    def rows(self, history: Sequence[int]) -> list[Row]: ...
    def all_rows(self) -> Iterator[tuple[tuple[int, ...], Row]]: ...


class NgramModel:
    """Every file is read and checked at once, and a shard is decoded when a history first needs it.

    A cost is -log2(probability) * scale, a whole number, so that both readers rank exactly alike.
    """

    def __init__(self, entry: Entry, read_file: ReadFile) -> None:
        self._shards: dict[int, _Shard] = {}
        with _reading(f"The entry of model {entry['name']!r} in models/index.json"):
            self._open = readable.File if entry["format"] == "json" else binary.File
            self._files: list[tuple[File, bytes]] = [(file, read_file(file)) for file in entry["shards"]]
            self._firsts: list[int] = [file["first"] for file in entry["shards"]]
            core = self._open(read_file(entry["core"]))
            self.header = core.header()
            self.order: int = self.header["order"]
            self.scale: int = self.header["scale"]
            self.profile = Profile(**self.header["profile"])
            self.spelling = Spelling(self.profile)
            words = self._open(read_file(entry["words"])) if entry["words"] else core
            self.vocabulary = Vocabulary(words.words(), self.spelling)
            if words is core:
                self._firsts, self._shards = [0], {0: core.rows(self.vocabulary)}

    def rows(self, history: Sequence[int]) -> list[Row]:
        """The rows of the history's endings, the longest first."""
        number = bisect_right(self._firsts, history[-1]) - 1 if history else -1
        if number < 0:
            return []
        if number not in self._shards:
            self._shards[number] = self._decode(*self._files[number])
        return self._shards[number].rows(history)[::-1]

    def all_rows(self) -> Iterator[tuple[tuple[int, ...], Row]]:
        """Every history, oldest word first, with its row. Holds one shard at a time."""
        for shard in starmap(self._decode, self._files) if self._files else self._shards.values():
            yield from shard.all_rows()

    def cost(self, history: Sequence[int], word: int) -> int:
        return word_cost(self.rows(history), self.vocabulary.costs, word)

    def best(
        self, history: Sequence[int], span: tuple[int, int], k: int, allowed: Callable[[int], bool]
    ) -> list[tuple[int, int]]:
        """Up to k of (cost, word id) among the allowed words with a place in `span`, the best first."""
        return best_words([*self.rows(history), self._unigrams], span, k, allowed)

    def probability(self, cost: int) -> float:
        return float(2 ** (-cost / self.scale))

    def _decode(self, file: File, data: bytes) -> _Shard:
        with _reading(file["path"]):
            return self._open(data).rows(self.vocabulary)

    @cached_property
    def _unigrams(self) -> Row:
        costs = self.vocabulary.costs
        return Row(sorted(range(len(costs)), key=costs.__getitem__), sorted(costs), 0, self.vocabulary)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, zlib.error, RecursionError) as error:
        raise LafzError(f"{what} is damaged ({error!r}). Build the site again.") from error
