"""Other predictors, trained on the same text. Each gives milliseconds by query, or none if not installed."""

import ctypes
import ctypes.util
import json
import sqlite3
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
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
    if not library_name:
        return []
    settings = bench.path(corpus.name, ".presage.xml")
    if not settings.exists():
        database = bench.path(corpus.name, ".presage.db")
        database.unlink(missing_ok=True)
        _fill_presage_database(database, bench.tokens(corpus))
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


def _fill_presage_database(path: Path, tokens: Path) -> None:
    """The tables that Presage's text2ngram writes, in a fraction of its time. Presage skips punctuation."""
    words = [
        sys.intern(word) for word in tokens.read_text("utf-8").split() if word[0].isalpha() or word in "۾۽"
    ]
    with closing(sqlite3.connect(path)) as database, database:
        for order in (1, 2, 3):
            columns = ["word_2", "word_1", "word"][-order:]
            typed, listed = " TEXT, ".join(columns), ", ".join(columns)
            database.execute(f"CREATE TABLE _{order}_gram ({typed} TEXT, count INTEGER, UNIQUE({listed}))")
            counts = Counter(map(" ".join, zip(*(words[start:] for start in range(order)), strict=False)))
            rows = ((*ngram.split(" "), counts[ngram]) for ngram in sorted(counts))
            database.executemany(f"INSERT INTO _{order}_gram VALUES ({'?, ' * order}?)", rows)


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
