"""95% confidence intervals. A paragraph's words are not independent, so the bootstrap draws whole lines."""

from collections.abc import Sequence

import numpy as np

from lafz.arrays import number_runs, run_starts
from lafz.evaluation.cases import Case
from lafz.evaluation.ranking import Ratio

Interval = tuple[float, float]

FEWEST_LINES = 10
_LONGEST_LINE = 1_000
"""In words. A text without line breaks is drawn in pieces of this length."""
_MOST_GROUPS = 2_000
_DRAWS = 2_000


class Bootstrap:
    """The same draws serve every figure, so an interval for the difference of two models is a paired one."""

    def __init__(self, cases: Sequence[Case]) -> None:
        line = np.array([case.line_number for case in cases])
        place_in_line = np.arange(len(line)) - np.searchsorted(line, line)
        # The lines are shuffled, so pooling those of a huge sample saves work and changes nothing else.
        self._group = number_runs(run_starts(line, place_in_line // _LONGEST_LINE)) % _MOST_GROUPS
        groups = int(self._group.max()) + 1
        self._times_drawn = np.random.default_rng(0).multinomial(groups, [1 / groups] * groups, _DRAWS) * 1.0

    def interval(self, ratio: Ratio) -> Interval | None:
        """None where there are too few lines to tell."""
        if self._times_drawn.shape[1] < FEWEST_LINES:
            return None
        above, below = (self._times_drawn @ np.bincount(self._group, values) for values in ratio)
        low, high = np.quantile(above / below, [0.025, 0.975])
        return float(low), float(high)
