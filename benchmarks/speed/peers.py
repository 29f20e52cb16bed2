"""Other predictors, trained on the same text. Each gives milliseconds by query, or none if not installed."""

import ctypes
import ctypes.util
import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from benchmarks.harness import time_each
from benchmarks.speed.bench import Bench, Corpus, ready

SCAN_QUERIES = 3
_HISTORY = 80

_PRESAGE_SETTINGS = """<Presage>
  <PredictorRegistry><PREDICTORS>Ngrams</PREDICTORS></PredictorRegistry>
  <ContextTracker><ONLINE_LEARNING>no</ONLINE_LEARNING></ContextTracker>
  <Selector><SUGGESTIONS>5</SUGGESTIONS><REPEAT_SUGGESTIONS>yes</REPEAT_SUGGESTIONS></Selector>
  <Predictors><Ngrams>
    <PREDICTOR>SmoothedNgramPredictor</PREDICTOR><LOGGER>ERROR</LOGGER><DBFILENAME>{database}</DBFILENAME>
    <DELTAS>0.01 0.1 0.89</DELTAS><LEARN>false</LEARN>
    <DatabaseConnector><LOGGER>ERROR</LOGGER></DatabaseConnector>
  </Ngrams></Predictors>
</Presage>"""


def presage(bench: Bench, corpus: Corpus, queries: Sequence[str]) -> list[float]:
    library_name = ctypes.util.find_library("presage")
    if not (library_name and shutil.which("text2ngram")):
        return []
    settings = bench.path(corpus.name, ".presage.xml")
    if not settings.exists():
        database = bench.path(corpus.name, ".presage.db")
        database.unlink(missing_ok=True)
        for order in "123":
            count = ["text2ngram", "-n", order, "-f", "sqlite", "-o", database, bench.tokens(corpus)]
            subprocess.run(count, check=True, capture_output=True)
        settings.write_text(_PRESAGE_SETTINGS.format(database=database))

    library = ctypes.CDLL(library_name)
    past, future = ctypes.create_string_buffer(4 * _HISTORY + 1000), ctypes.create_string_buffer(1)
    stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
    streams = [stream(lambda _, text=text: ctypes.addressof(text)) for text in (past, future)]
    engine = ctypes.c_void_p()
    if library.presage_new_with_config(
        streams[0], None, streams[1], None, bytes(settings), ctypes.byref(engine)
    ):
        raise RuntimeError("Presage did not start.")
    answered = []

    def answer(text: str) -> None:
        past.value = text.encode()
        words = ctypes.POINTER(ctypes.c_char_p)()
        library.presage_predict(engine, ctypes.byref(words))
        answered.append(bool(words and words[0]))
        library.presage_free_string_array(words)

    times = time_each(answer, _as_trained(corpus, queries))
    if sum(answered) < len(answered) / 2:
        raise RuntimeError("Presage left most queries unanswered, so its times mean nothing.")
    return times


def predictionary(bench: Bench, corpus: Corpus, queries: Sequence[str]) -> list[float]:
    if bench.predictionary is None:
        return []
    return _in_node(bench, corpus, queries, (bench.predictionary.resolve() / "src/index.mjs").as_uri())


def flat_json(bench: Bench, corpus: Corpus, queries: Sequence[str]) -> list[float]:
    return _in_node(bench, corpus, queries[:: len(queries) // SCAN_QUERIES][:SCAN_QUERIES])


def _in_node(bench: Bench, corpus: Corpus, queries: Sequence[str], *module: str) -> list[float]:
    script = Path(__file__).with_name("peers.js")
    command = ["node", "--max-old-space-size=8000", str(script), str(bench.tokens(corpus)), *module]
    asked = json.dumps(_as_trained(corpus, queries)).encode()
    return list(json.loads(subprocess.run(command, input=asked, stdout=subprocess.PIPE, check=True).stdout))


def _as_trained(corpus: Corpus, queries: Sequence[str]) -> list[str]:
    return [ready(corpus.language, text[-_HISTORY:]) + " " * text.endswith(" ") for text in queries]


PEERS = {"Presage": presage, "Predictionary": predictionary, "Scan of a flat JSON map": flat_json}
