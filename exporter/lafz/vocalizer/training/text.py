"""Running text as numbers, so that what is worked out for a word is worked out once."""

from array import array
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from lafz.arrays import Ints

Token = TypeVar("Token", bound=Hashable)
Part = TypeVar("Part", bound=Hashable)


@dataclass(frozen=True)
class Text(Generic[Token]):
    tokens: list[Token]
    """The distinct ones. The first stands between lines, and at both ends."""
    numbers: Ints
    """The text, as places in `tokens`."""

    def counts(self) -> list[int]:
        counts: list[int] = np.bincount(self.numbers, minlength=len(self.tokens)).tolist()
        return counts

    def line_numbers(self) -> Ints:
        """By word. A line starts with the edge before it."""
        return np.cumsum(self.numbers == 0)

    def lines_without(self, unwanted: Sequence[bool]) -> "Text[Token]":
        """Only the lines that hold no unwanted token."""
        line = self.line_numbers()
        spoiled = np.bincount(line, np.array(unwanted)[self.numbers]) > 0
        return Text(self.tokens, self.numbers[~spoiled[line]])

    def expanded(self, parts: Sequence[Sequence[Part]]) -> "Text[Part]":
        """With each token replaced by its parts."""
        places: dict[Part, int] = {}
        table = np.full((len(parts), max(map(len, parts))), -1, np.int32)
        for row, tokens in zip(table, parts, strict=True):
            row[: len(tokens)] = [places.setdefault(token, len(places)) for token in tokens]
        numbers = table[self.numbers].ravel()
        return Text(list(places), numbers[numbers >= 0])


def number_lines(lines: Iterable[Sequence[Token]], edge: Token) -> Text[Token]:
    places = {edge: 0}
    numbers = array("i", [0])
    for line in lines:
        if line:
            numbers.extend([places.setdefault(token, len(places)) for token in line])
            numbers.append(0)
    return Text(list(places), np.array(numbers, np.int32))
