"""`lafz.compare`: a corpus -> the classic models, measured alike, as data and as a report."""

import os
import shlex
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lafz.evaluation.cases import SAMPLE_WORDS, check_sample_size
from lafz.evaluation.experiment import HEADLINE, Experiment
from lafz.evaluation.measure import Figures
from lafz.evaluation.report import check_report, write_report
from lafz.evaluation.split import split_corpus
from lafz.options import Location, ModelOptions, Source
from lafz.progress import Progress, silent

FORMAT = 1


def compare(
    corpus: Location | Iterable[Location],
    output: Location | None = None,
    *,
    test: Location | None = None,
    words: int = SAMPLE_WORDS,
    language: Location | None = None,
    size: str | int = "full",
    min_count: int | None = None,
    drop_singletons: bool = False,
    tokenized: bool = False,
    keep_repeats: bool = False,
    encoding: str | None = None,
    column: str | None = None,
    progress: Progress = silent,
) -> Figures:
    """Train the classic models on a corpus, and measure them on a held-out part of it or on `test`.

    `output` is a folder for report.html and report.json, or the name of the page itself.
    """

    def source(location: Location) -> Source:
        return Source(os.fspath(location), encoding=encoding, column=column)

    options = ModelOptions(
        tuple(map(source, [corpus] if isinstance(corpus, str | os.PathLike) else corpus)),
        language=None if language is None else os.fspath(language),
        size=size,
        min_count=min_count,
        drop_singletons=drop_singletons,
        tokenized=tokenized,
        keep_repeats=keep_repeats,
    )
    check_sample_size(words)
    if output is not None:
        check_report(Path(output))
    comparison = _run(options, None if test is None else source(test), words, progress)
    if output is not None:
        write_report(Path(output), comparison)
    return comparison


def _run(options: ModelOptions, test: Source | None, words: int, progress: Progress) -> Figures:
    split = split_corpus(options, test, progress)
    with tempfile.TemporaryDirectory() as folder:
        experiment = Experiment(options, split, words, Path(folder), progress)
        rows = experiment.table()
        curves = experiment.curves()
    corpus = experiment.corpus
    best = max(rows, key=lambda row: row[HEADLINE])
    return {
        "format": FORMAT,
        "corpus": [source.location for source in options.sources],
        "test": test and test.location,
        "language": corpus.profile.code,
        "direction": corpus.profile.direction,
        "size": options.budget,
        "documents": {"training": len(split.training), "tuning": len(split.tuning), "test": len(split.test)},
        "training_words": corpus.word_count,
        "notes": split.notes,
        "best": best["name"],
        # An unpruned model holds every phrase of its corpus, so publishing one is left as a choice.
        "command": _build_command(options if options.budget else replace(options, size=None), best),
        "models": [row | {"command": _build_command(options, row)} for row in rows],
        "curves": curves,
    }


def _build_command(options: ModelOptions, row: Figures) -> str:
    """What trains this row's model on the whole corpus."""
    flags = {
        "smoothing": row["smoothing"],
        "order": row["order"],
        "weights": row["weights"] and "/".join(f"{weight:g}" for weight in row["weights"]),
        "size": options.size,
        "language": options.language,
        "min-count": options.min_count,
        "drop-singletons": options.drop_singletons,
        "tokenized": options.tokenized,
        "keep-repeats": options.keep_repeats,
        "encoding": options.sources[0].encoding,
        "column": options.sources[0].column,
    }
    words = ["lafz", "build", *(source.location for source in options.sources), "-o", "site"]
    for flag, value in flags.items():
        if value:
            words += [f"--{flag}"] if value is True else [f"--{flag}", str(value)]
    return shlex.join(words)
