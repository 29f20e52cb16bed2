"""The next words of one history. Twin: web/engine/row.js."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

from lafz.reader.vocabulary import Vocabulary

_SHORT = 48


class Row:
    """`words` and `costs` run from the best to the worst, and equal costs by word id."""

    def __init__(self, words: list[int], costs: list[int], backoff: int, vocabulary: Vocabulary) -> None:
        self.words = words
        self.costs = costs
        self.backoff = backoff
        self._place = vocabulary.place

    @cached_property
    def cost_of(self) -> dict[int, int]:
        return dict(zip(self.words, self.costs, strict=True))

    def matches(self, start: int, end: int) -> Iterable[int]:
        """The positions of the words with a place from `start` up to `end`, the best first.

        A few matches are fetched through the index and sorted. Many are met soon enough by walking the row.
        """
        place = self._place
        if len(self.words) > _SHORT and end - start < len(place) // 2:
            places, positions = self._index
            first, last = bisect_left(places, start), bisect_left(places, end)
            if (last - first) ** 2 <= 16 * len(places):
                return sorted(positions[first:last])
        return (position for position, word in enumerate(self.words) if start <= place[word] < end)

    @cached_property
    def _index(self) -> tuple[list[int], list[int]]:
        """The row's places in rising order, and the position that has each."""
        places = list(map(self._place.__getitem__, self.words))
        positions = sorted(range(len(places)), key=places.__getitem__)
        return list(map(places.__getitem__, positions)), positions
