"""A stored n-gram model, as the letter and word models ask it: by token, in tenths of a nat."""

from functools import lru_cache

from lafz.reader.index import Entry, ReadFile
from lafz.reader.model import NgramModel
from lafz.reader.search import word_cost
from lafz.text.tokens import BREAK_ID, UNKNOWN_ID

_MILLINATS_A_BIT = 693
_REMEMBERED_HISTORIES = 50_000


class Costs:
    boundary = BREAK_ID
    unknown = UNKNOWN_ID

    def __init__(self, entry: Entry, read_file: ReadFile) -> None:
        model = NgramModel(entry, read_file)
        self.order = model.order
        self._divisor = 100 * model.scale
        self._unigrams = model.vocabulary.costs
        self._ids = {token: number for number, token in enumerate(model.vocabulary.words)}
        self._rows = lru_cache(_REMEMBERED_HISTORIES)(model.rows)

    def find(self, token: str) -> int:
        return self._ids.get(token, self.unknown)

    def cost(self, history: tuple[int, ...], token: int) -> int:
        return word_cost(self._rows(history), self._unigrams, token) * _MILLINATS_A_BIT // self._divisor
