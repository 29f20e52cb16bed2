"""A `Predictor` that is asked, and answers, in JSON: how web/pyodide/worker.js calls it."""

import json
from collections.abc import Callable, Mapping

from lafz.reader.predictor import Predictor


def open_model(entry: str, files: Mapping[str, memoryview]) -> Callable[[str], str]:
    """The function that answers `["suggest", "I want ", 5]`, and likewise `scores` and `explain`."""
    predictor = Predictor(json.loads(entry), lambda file: bytes(files[file["path"]]))

    def answer(request: str) -> str:
        method, *arguments = json.loads(request)
        result = getattr(predictor, method)(*arguments)
        return json.dumps([found._asdict() for found in result] if method == "suggest" else result)

    return answer
