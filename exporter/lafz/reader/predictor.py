"""Text before the caret -> suggestions. Twin: web/engine/engine.js."""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from lafz.errors import LafzError
from lafz.reader.index import Entry, ReadFile, find_entry, site_files
from lafz.reader.matching import matching
from lafz.reader.model import NgramModel
from lafz.text.tokens import BREAK, Query, Tokenizer


class Suggestion(NamedTuple):
    word: str
    score: float
    """The word's probability after the history; with stupid back-off, its score."""


class Predictor:
    def __init__(self, entry: Entry, read_file: ReadFile) -> None:
        self.entry = entry
        self.model = NgramModel(entry, read_file)
        self.vocabulary = self.model.vocabulary
        self.tokenizer = Tokenizer(self.model.profile, tokenized=self.model.header["tokenized"])
        self._capitalises = not self.tokenizer.tokenized
        self._find = lru_cache(maxsize=20_000)(self.vocabulary.find)

    def suggest(self, text: str, k: int = 5) -> list[Suggestion]:
        """The best next words, or where the text ends inside a word, its best completions."""
        if k < 1:
            raise LafzError(f"The number of suggestions must be at least 1, not {k}.")
        query = self.tokenizer.query(text)
        span, allowed = matching(
            self.vocabulary, self.model.spelling, query.prefix, self._capitalises and query.at_start
        )
        best = self.model.best(self._history(query), span, k, allowed)
        return [Suggestion(self.vocabulary.words[word], self.model.probability(cost)) for cost, word in best]

    def scores(self, text: str, ids: Sequence[int]) -> list[float]:
        """The probability of each word after the text's history. An unfinished word is not part of that."""
        history = self._history(self.tokenizer.query(text))
        return [self.model.probability(self.model.cost(history, word)) for word in ids]

    def explain(self, text: str) -> dict[str, Any]:
        """The cleaned tokens, the unfinished word, and the longest history that the model knows."""
        query = self.tokenizer.query(text)
        history = self._history(query)
        matched = history[len(history) - len(self.model.rows(history)) :]
        return {
            "tokens": query.history,
            "prefix": query.prefix,
            "history": [self.vocabulary.words[word] for word in matched],
        }

    def ids(self, tokens: Sequence[str], first: int = 0) -> list[int]:
        """The word ids of the tokens from `first` on."""
        return [
            self._find(tokens[index], self._capitalises and index > 0 and tokens[index - 1] == BREAK)
            for index in range(first, len(tokens))
        ]

    def _history(self, query: Query) -> list[int]:
        return self.ids(query.history, max(0, len(query.history) - self.model.order + 1))


def load(site: str | PathLike[str], model: str | None = None) -> Predictor:
    """Open a built site's model: the named one, or else the first."""
    entry = find_entry(Path(site), "predictor", model)
    if "neural" in entry:
        warnings.warn(
            "This model's neural part runs only in the browser; here its n-gram part answers.", stacklevel=2
        )
    return Predictor(entry, site_files(Path(site)))
