"""Turn a corpus into a static site that predicts words in the browser.

lafz.build("corpus.txt", output="site", language="sd")
lafz.load("site").suggest("I want to ", k=5)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lafz.errors import LafzError

if TYPE_CHECKING:
    from lafz.building import build
    from lafz.evaluation.comparison import compare
    from lafz.evaluation.measure import evaluate
    from lafz.exporting import export
    from lafz.options import Source
    from lafz.reader.predictor import Predictor, Suggestion, load
    from lafz.vocalizer import Vocalizer, build_vocalizer, load_vocalizer

__all__ = [
    "LafzError",
    "Predictor",
    "Source",
    "Suggestion",
    "Vocalizer",
    "build",
    "build_vocalizer",
    "compare",
    "evaluate",
    "export",
    "load",
    "load_vocalizer",
]

# Imported on first use: reading a model must not wait for numpy, and in Pyodide there is none.
_HOMES = {
    "build": "lafz.building",
    "compare": "lafz.evaluation.comparison",
    "evaluate": "lafz.evaluation.measure",
    "export": "lafz.exporting",
    "Source": "lafz.options",
    "load": "lafz.reader.predictor",
    "Predictor": "lafz.reader.predictor",
    "Suggestion": "lafz.reader.predictor",
    "Vocalizer": "lafz.vocalizer",
    "build_vocalizer": "lafz.vocalizer",
    "load_vocalizer": "lafz.vocalizer",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lafz' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
