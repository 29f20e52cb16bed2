"""How large a network to train, for the bytes, the text and the time at hand."""

from dataclasses import dataclass

_MOST_UNITS = 640
_MOST_WIDTH = 192
_MOST_ROWS = 24_000
"""Together these keep a new word within a few milliseconds in the browser."""
_BITS_A_WEIGHT = 4

# The least of each that the largest network needs.
_FULL_BYTES = 3_300_000
_FULL_TOKENS = 4_000_000
_FULL_MINUTES = 90
_TOKENS_A_ROW = 100
_FEWEST_ROWS = 2_000


@dataclass(frozen=True)
class Shape:
    units: int
    """Of the LSTM."""
    width: int
    """Of an embedding."""
    rows: int
    """The most that the embedding table may have."""


def choose_shape(room: float, tokens: int, minutes: float) -> Shape:
    """`room` is in bytes. Weights grow as units², and the work to train them as units⁴."""
    scale = min(
        1, (room / _FULL_BYTES) ** 0.5, (tokens / _FULL_TOKENS) ** 0.25, (minutes / _FULL_MINUTES) ** 0.25
    )
    units = max(64, 64 * round(scale * _MOST_UNITS / 64))
    width = min(_MOST_WIDTH, 3 * units // 8)
    recurrent_weights = 4 * units * (units + width) + units * width
    rows_that_fit = (room * 8 / _BITS_A_WEIGHT - recurrent_weights) / width
    return Shape(units, width, int(min(_MOST_ROWS, rows_that_fit, max(_FEWEST_ROWS, tokens / _TOKENS_A_ROW))))
