"""lafz compare"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lafz.cli.evaluate import add_measuring_arguments
from lafz.cli.printing import progress_line
from lafz.evaluation.columns import ACCURACIES, COLUMNS, NO_PERPLEXITY, SHIPPING, level_with_best, number
from lafz.evaluation.comparison import compare
from lafz.evaluation.measure import Figures
from lafz.evaluation.report import report_files


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", metavar="CORPUS", nargs="+", help="running text, from any source that `lafz build` reads")
    add("-o", "--output", metavar="REPORT", help="a folder for report.html and report.json, or a .html file")
    add("--test", metavar="FILE", help="the test text (default: a tenth of the corpus's documents)")
    add("--language", metavar="CODE", help="such as sd or en, or a .toml profile")
    add("--size", metavar="2MB|full", default="full", help="every model's budget (default: full)")
    add("--min-count", metavar="N", type=int, help="rarer words become unknown (default: by corpus size)")
    add("--drop-singletons", action="store_true", help="leave out n-grams seen once")
    add("--tokenized", action="store_true", help="take each line as one sentence of ready tokens")
    add("--keep-repeats", action="store_true", help="keep repeated paragraphs, also those in the test text")
    add_measuring_arguments(parser)


def run(arguments: Namespace) -> None:
    options = {key: value for key, value in vars(arguments).items() if key not in ("run", "json")}
    with progress_line() as progress:
        comparison = compare(**options, progress=progress)
    if arguments.json:
        print(json.dumps(comparison, ensure_ascii=False))
        return
    print(_describe(comparison))
    if arguments.output:
        print("Wrote {} and {}.".format(*report_files(Path(arguments.output))))


def _describe(comparison: Figures) -> str:
    rows = comparison["models"]
    best = next(row for row in rows if row["name"] == comparison["best"])
    level = level_with_best(comparison)
    lines = [
        f"Trained on {comparison['training_words']:,} words. Tested on {best['test_words']:,}, of which "
        f"{best['unknown_rate']:.2%} are unknown; ranks come from a sample of {best['sample_words']:,}.",
        *comparison["notes"],
        "",
        "Words only. An unknown word is a miss.",
        *_table(COLUMNS, {row["name"]: row for row in rows}),
        NO_PERPLEXITY,
        "",
        "All tokens: punctuation, sentence ends and the unknown token can hit.",
        *_table(ACCURACIES, {row["name"]: row["all_tokens"] for row in rows}),
        "",
        f"Best at top-5: {best['name']}."
        + (f" Too close to tell apart: {', '.join(level)}." if level else ""),
        f"To ship it: {comparison['command']}",
        *([] if comparison["size"] else [SHIPPING]),
    ]
    return "\n".join(lines)


def _table(columns: dict[str, str], rows: dict[str, Figures]) -> list[str]:
    cells = [["", *columns.values()]]
    cells += [[name, *(number(key, row[key]) for key in columns)] for name, row in rows.items()]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) for name, *rest in cells]
