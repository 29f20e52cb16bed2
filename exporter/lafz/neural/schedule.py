"""When to learn fast, when to slow down and when to stop: by the clock, and by the held-out loss."""

import math
from dataclasses import dataclass

_WARM_UP_STEPS = 30
_SLOWING_SHARE = 0.8
_MOST_PASSES = 24
_PATIENCE = 3
"""Passes without a better held-out loss."""
_COOLING = 0.3
"""Once the held-out loss has stalled: how much longer to go on, against the time spent."""
_MOST_DROPOUT = 0.25


@dataclass
class Schedule:
    """The learning rate falls to zero just as the time or the passes run out, on any machine."""

    allowed_seconds: float
    seconds: float = 0
    steps: int = 0
    batches: int = 0
    passes: float = 0
    best_loss: float = math.inf
    passes_at_best: float = 0
    stalled_at: float | None = None

    @property
    def done(self) -> float:
        """From 0 to 1."""
        spent = max(self.seconds / self.allowed_seconds, self.passes / _MOST_PASSES)
        if self.stalled_at is not None:
            cooled = (spent / self.stalled_at - 1) / _COOLING
            spent = max(spent, self.stalled_at + cooled * (1 - self.stalled_at))
        return min(1, spent)

    @property
    def rate(self) -> float:
        """The share of the full learning rate."""
        return min(1, (self.steps + 1) / _WARM_UP_STEPS, (1 - self.done) / _SLOWING_SHARE)

    @property
    def dropout(self) -> float:
        """Text that is read for the first time cannot be overfitted, so dropout grows with the passes."""
        return min(_MOST_DROPOUT, 0.04 * self.passes)

    def record(self, loss: float) -> bool:
        """Take note of a held-out loss, and tell whether it is the best so far."""
        if loss < self.best_loss:
            self.best_loss, self.passes_at_best = loss, self.passes
            return True
        if self.passes - self.passes_at_best >= _PATIENCE and self.stalled_at is None:
            self.stalled_at = self.done
        return False
