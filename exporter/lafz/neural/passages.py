"""Word ids -> passages that begin with a sentence, which is how the browser starts the network too."""

import numpy as np

from lafz.arrays import Ints
from lafz.text.tokens import BREAK_ID

PASSAGE = 256
_MOST_LANES = 64
_FEWEST_BATCHES = 8


class Passages:
    """An endless series of batches, shuffled anew for each pass over the text. Batch n is always the same."""

    def __init__(self, ids: Ints) -> None:
        self._ids = ids
        self._breaks = np.flatnonzero(ids == BREAK_ID)
        self._count = max(1, len(ids) // PASSAGE)
        self.lanes = int(np.clip(self._count // _FEWEST_BATCHES, 1, _MOST_LANES))
        self.batches_a_pass = self._count // self.lanes

    def batch(self, number: int) -> Ints:
        """[PASSAGE + 1, lanes]: each row follows the one above it."""
        done, place = divmod(number, self.batches_a_pass)
        random = np.random.default_rng(done)
        chosen = random.permutation(self._count)[place * self.lanes :][: self.lanes]
        starts = chosen * PASSAGE + random.integers(PASSAGE)
        next_breaks = self._breaks.take(np.searchsorted(self._breaks, starts), mode="clip")
        starts = np.clip(next_breaks, starts, starts + PASSAGE)
        return self._ids.take(starts + np.arange(PASSAGE + 1)[:, None], mode="wrap").astype(np.int64)


def side_by_side(ids: Ints) -> Ints:
    """[PASSAGE + 1, lanes]: passages that do not overlap, for scoring. Short text is filled up with BREAK."""
    breaks = np.flatnonzero(ids == BREAK_ID)
    starts = [0]
    for start in breaks[:-1].tolist():
        if start >= starts[-1] + PASSAGE:
            starts.append(start)
    positions: Ints = np.array(starts) + np.arange(PASSAGE + 1)[:, None]
    return ids.take(positions, mode="clip").astype(np.int64)
