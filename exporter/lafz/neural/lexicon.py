"""Which rows of the embedding table add up to a word. Twin: web/neural/lexicon.js.

walking    = walking + ^walk   + ng$ + king$      a common word has a row of its own
Walkerton  = <Rare>  + ^walker + on$ + ton$       a rare or unknown one has only pieces
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lafz.arrays import Ints
from lafz.text.spelling import Spelling

BLANK_ROW, RARE_ROW, RARE_CAPITALISED_ROW, FIRST_PIECE_ROW = range(4)
ROWS_PER_WORD = 4

_WHOLE_WORDS = 300
"""The commonest words learn no pieces: "the" would drown out all else that ends in "he"."""


@dataclass(frozen=True)
class Lexicon:
    """The table holds the three fixed rows, then the pieces, then the words."""

    pieces: list[str]
    words: list[str]

    @property
    def first_word_row(self) -> int:
        return FIRST_PIECE_ROW + len(self.pieces)

    def __len__(self) -> int:
        return self.first_word_row + len(self.words)

    def rows(self, words: Sequence[str], spelling: Spelling) -> Ints:
        """For each word: its own row or a rare one, then its longest known piece of each kind."""
        own = {word: row for row, word in enumerate(self.words, self.first_word_row)}
        known = {piece: row for row, piece in enumerate(self.pieces, FIRST_PIECE_ROW)}
        rows = [
            [
                own.get(word, RARE_ROW if word[0] == word[0].lower() else RARE_CAPITALISED_ROW),
                *(next(filter(None, map(known.get, kind)), BLANK_ROW) for kind in _possible_pieces(key)),
            ]
            for word, key in zip(words, _keys(words, spelling), strict=True)
        ]
        return np.array(rows, np.int64)

    def rows_in_training(self, words: Sequence[str], spelling: Spelling) -> Ints:
        rows = self.rows(words, spelling)
        place = rows[:, 0] - self.first_word_row
        rows[(place >= 0) & (place < _WHOLE_WORDS), 1:] = BLANK_ROW
        return rows


def choose_lexicon(words: Sequence[str], spelling: Spelling, row_count: int) -> Lexicon:
    """A quarter of the rows go to the pieces that most words share, the rest to the commonest words."""
    keys = _keys(words[_WHOLE_WORDS : 4 * row_count], spelling)
    sharing = Counter(piece for key in keys for kind in _possible_pieces(key) for piece in kind)
    pieces = [piece for piece, count in sharing.most_common(row_count // 4) if count > 2]
    return Lexicon(pieces, list(words[: row_count - len(pieces)]))


def _keys(words: Sequence[str], spelling: Spelling) -> list[str]:
    return spelling.fold("\n".join(words)).split("\n")[: len(words)]


def _possible_pieces(key: str) -> tuple[list[str], list[str], list[str]]:
    """Beginnings, short endings and long endings, each the longest first."""
    return (
        [f"^{key[:length]}" for length in (7, 6, 5, 4, 3) if length <= len(key)],
        [f"{key[-length:]}$" for length in (2, 1) if length < len(key)],
        [f"{key[-length:]}$" for length in (5, 4, 3) if length < len(key)],
    )
