"""What a builder can ask for, whether by flag, keyword or lafz.toml. Each option is checked here, once."""

import math
import os
import re
from dataclasses import dataclass
from pathlib import Path

from lafz.errors import LafzError

Location = str | os.PathLike[str]

MAX_ORDER = 5
SMOOTHINGS = ("kneser-ney", "laplace", "interpolation", "stupid-backoff", "backoff")
FORMATS = ("binary", "json")
ENGINES = ("js", "pyodide")
SMALLEST_SIZE = 10_000

_SIZE = re.compile(r"(\d+(?:\.\d+)?|\.\d+)\s*([kmg]?)b?", re.IGNORECASE)
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}
_MODEL_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")


@dataclass(frozen=True)
class Source:
    """A file, folder, glob, address, `wikipedia:CODE`, or `-` for standard input."""

    location: str
    weight: float | None = None
    """Its share of the mixed model. Sources without one are pooled as a single text."""
    encoding: str | None = None
    column: str | None = None

    def __post_init__(self) -> None:
        if self.weight is not None and not 0 < self.weight < math.inf:
            raise LafzError(f"The weight of {self.location} must be above 0, not {self.weight}.")


@dataclass(frozen=True)
class ModelOptions:
    """How one model is trained and packed."""

    sources: tuple[Source, ...]
    name: str | None = None
    title: str | None = None
    credit: str | None = None
    language: str | None = None
    """A language code, or the path of a profile."""
    order: int = 3
    smoothing: str = "kneser-ney"
    weights: tuple[float, ...] | None = None
    """For linear interpolation, the longest history first."""
    size: str | int | None = None
    min_count: int | None = None
    drop_singletons: bool = False
    format: str = "binary"
    tokenized: bool = False
    keep_repeats: bool = False
    tune_on: str | None = None
    """A sample of the target text, on which the sources' weights are tuned."""
    block_lists: tuple[Path, ...] = ()
    on_demand: bool = False
    neural: bool = False
    neural_minutes: float = 20

    def __post_init__(self) -> None:
        if not self.sources:
            raise LafzError("No corpus was given.")
        if self.name is not None and not _MODEL_NAME.fullmatch(self.name):
            raise LafzError(f"The model name {self.name!r} may hold only a-z, digits, '-' and '_'.")
        if not 1 <= self.order <= MAX_ORDER:
            raise LafzError(f"The order must be from 1 to {MAX_ORDER}, not {self.order}.")
        if self.min_count is not None and self.min_count < 1:
            raise LafzError(f"The minimum count must be at least 1, not {self.min_count}.")
        if not 0 < self.neural_minutes < math.inf:
            raise LafzError(f"The neural training time must be above 0, not {self.neural_minutes}.")
        _require_one_of("smoothing", self.smoothing, SMOOTHINGS)
        _require_one_of("format", self.format, FORMATS)
        if self.weights is not None:
            self._check_weights(self.weights)
        if self.budget is not None and self.budget < SMALLEST_SIZE:
            raise LafzError(f"A size of {self.budget:,} bytes is too small: the least is 10KB.")

    def _check_weights(self, weights: tuple[float, ...]) -> None:
        if self.smoothing != "interpolation":
            raise LafzError("Weights belong to linear interpolation: add --smoothing interpolation.")
        if len(weights) != self.order:
            raise LafzError(
                f"Order {self.order} takes {self.order} weights, not {len(weights)}: set --order."
            )
        if not (min(weights) >= 0 and weights[-1] > 0 and abs(sum(weights) - 1) <= 0.02):
            raise LafzError("The weights must sum to 1, with none below 0 and the last above 0.")

    @property
    def budget(self) -> int | None:
        """The most bytes that the model may take, or None to keep everything."""
        if self.size is None:
            return parse_size("5MB" if self.neural else "2MB")
        return parse_size(str(self.size))


@dataclass(frozen=True)
class SiteOptions:
    """What surrounds the models."""

    title: str | None = None
    font: Path | None = None
    engine: str = "js"
    pyodide_folder: Path | None = None
    single_file: bool = False

    def __post_init__(self) -> None:
        _require_one_of("engine", self.engine, ENGINES)
        if self.engine == "pyodide" and self.single_file:
            raise LafzError("The Pyodide engine needs files of its own, so it cannot go with --single-file.")
        if self.pyodide_folder is not None and self.engine != "pyodide":
            raise LafzError("A Pyodide folder is of use only with --engine pyodide.")


def parse_size(text: str) -> int | None:
    """Bytes for "2MB", "500 kB" or "40000"; None for "full". MB is 1,000,000."""
    if text.strip().lower() == "full":
        return None
    match = _SIZE.fullmatch(text.strip())
    if not match:
        raise LafzError(f"The size {text!r} is not understood. Write it as 2MB, 500KB or full.")
    return round(float(match[1]) * _UNITS[match[2].lower()])


def _require_one_of(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise LafzError(f"Unknown {option} {value!r}. Choose from: {', '.join(choices)}.")
