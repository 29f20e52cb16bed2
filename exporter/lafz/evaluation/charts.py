"""Curves -> the coordinates at which the report's template draws them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from lafz.evaluation.experiment import HEADLINE
from lafz.evaluation.measure import Figures

WIDTH, HEIGHT = 480, 420
LEFT, RIGHT, TOP, BOTTOM = 44, 468, 22, 376

_INSET = 22
_DODGE = 8
"""Series that share their x stand this far apart, so that their intervals do not hide each other."""


class Tick(NamedTuple):
    at: float
    label: str


class Mark(NamedTuple):
    x: float
    y: float
    low: float
    high: float
    label: str


class Series(NamedTuple):
    name: str
    marks: list[Mark]
    is_joined: bool


@dataclass(frozen=True)
class Chart:
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    series: list[Series]


def lay_out(curves: dict[str, list[Figures]], *, logarithmic: bool, unit: str = "") -> Chart:
    points = [point for curve in curves.values() for point in curve]
    least, most = min(point["x"] for point in points), max(point["x"] for point in points)
    x_of = _scale(least, most, LEFT + _INSET, RIGHT - _INSET, math.log if logarithmic else float)
    x_values = _round_numbers(least, most) if logarithmic else range(least, most + 1)
    percents = _percent_ticks([bound for point in points for bound in (point[HEADLINE], *_bounds(point))])
    y_of = _scale(percents[0] / 100, percents[-1] / 100, BOTTOM, TOP, float)

    def mark(name: str, point: Figures, shift: float) -> Mark:
        low, high = _bounds(point)
        spread = f" ({low:.1%} to {high:.1%})" if point["interval"] else ""
        label = f"{point.get('name', name)}, {_short(point['x'])}{unit}: {point[HEADLINE]:.1%}{spread}"
        return Mark(x_of(point["x"]) + shift, y_of(point[HEADLINE]), y_of(low), y_of(high), label)

    step = 0 if logarithmic else _DODGE
    series = [
        Series(
            name,
            [mark(name, p, step * (place - (len(curves) - 1) / 2)) for p in curve],
            "name" not in curve[0],
        )
        for place, (name, curve) in enumerate(curves.items())
    ]
    return Chart(
        [Tick(x_of(value), _short(value) + unit) for value in x_values],
        [Tick(y_of(percent / 100), f"{percent}%") for percent in percents],
        series,
    )


def _bounds(point: Figures) -> tuple[float, float]:
    return point["interval"] or (point[HEADLINE], point[HEADLINE])


def _scale(
    least: float, most: float, start: float, end: float, warp: Callable[[float], float]
) -> Callable[[float], float]:
    if least == most:
        return lambda _: (start + end) / 2
    return lambda value: round(
        start + (end - start) * (warp(value) - warp(least)) / (warp(most) - warp(least)), 1
    )


def _percent_ticks(shares: list[float]) -> range:
    least, most = 100 * min(shares), 100 * max(shares)
    step = next(step for step in (1, 2, 5, 10, 20) if most - least <= 6 * step)
    return range(math.floor(least / step) * step, math.ceil(most / step) * step + 1, step)


def _round_numbers(least: int, most: int) -> list[int]:
    """Powers of ten, with further ticks between them where there are few."""
    for digits in ((1,), (1, 3), (1, 2, 5)):
        ticks = [
            digit * 10**power for power in range(13) for digit in digits if least <= digit * 10**power <= most
        ]
        if len(ticks) >= 3:
            return ticks
    return sorted({least, most})


def _short(value: int) -> str:
    size, prefix = next(
        step for step in ((1e9, "G"), (1e6, "M"), (1e3, "K"), (1, "")) if value >= 0.9995 * step[0]
    )
    return f"{value / size:.3g}{prefix}"
