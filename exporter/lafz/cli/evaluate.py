"""lafz evaluate"""

import json
from argparse import ArgumentParser, Namespace

from lafz.cli.printing import format_bytes, progress_line
from lafz.evaluation.cases import SAMPLE_WORDS
from lafz.evaluation.columns import NO_PERPLEXITY, number, spread
from lafz.evaluation.measure import Figures, evaluate
from lafz.evaluation.ranking import DEPTH, SHOWN, TOP

_ACCURACIES = {f"top_{k}": f"top-{k} accuracy" for k in TOP} | {"mrr": "mean reciprocal rank"}
_SAVINGS = {f"saved_{shown}": f"keystrokes saved, {shown} shown" for shown in SHOWN}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("site", metavar="SITE")
    parser.add_argument("test", metavar="TEST", help="text that the model was not trained on")
    parser.add_argument("--model", metavar="NAME", help="which of the site's models (default: the first)")
    parser.add_argument(
        "--browser", action="store_true", help="rank in Chromium, with the typing aids (needs Playwright)"
    )
    add_measuring_arguments(parser)


def add_measuring_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--words",
        metavar="N",
        type=int,
        default=SAMPLE_WORDS,
        help=f"the size of the sample for ranking figures (default: {SAMPLE_WORDS})",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--encoding", metavar="NAME", help="for files that are not UTF-8")
    parser.add_argument("--column", metavar="NAME", help="the text column of CSV, TSV and JSON Lines files")


def run(arguments: Namespace) -> None:
    options = {key: value for key, value in vars(arguments).items() if key not in ("run", "json")}
    with progress_line() as progress:
        figures = evaluate(**options, progress=progress)
    print(json.dumps(figures, ensure_ascii=False) if arguments.json else _describe(figures))


def _describe(figures: Figures) -> str:
    where = "in Chromium, with the typing aids" if figures["ranked_in"] == "browser" else "in Python"
    size = format_bytes(figures["bytes"])
    lines = [
        f"{figures['model']}: {figures['smoothing']}, order {figures['order']}, {size}",
        "",
        f"The whole text: {figures['test_words']:,} words; {figures['test_tokens']:,} tokens with "
        "punctuation and sentence ends.",
        *_perplexity_lines(figures),
        _line("unknown words", f"{figures['unknown_rate']:.2%}"),
        "",
        f"Words only, {where}: a sample of {figures['sample_words']:,}. "
        f"An unknown word is a miss; ranks are cut at {DEPTH}.",
        *(_ranked_line(label, key, figures) for key, label in (_ACCURACIES | _SAVINGS).items()),
        _line("time per query (median)", f"{figures['ms_per_query']:.3f} ms"),
        "",
        "All tokens, as in many published tables: punctuation, sentence ends and the unknown token can hit.",
        *(_line(label, number(key, figures["all_tokens"][key])) for key, label in _ACCURACIES.items()),
    ]
    return "\n".join(lines)


def _perplexity_lines(figures: Figures) -> list[str]:
    if figures["perplexity"] is None:
        return [f"  {NO_PERPLEXITY}"]
    return [
        _line("perplexity", f"{figures['perplexity']:,.2f}"),
        _line("  without unknown tokens", f"{figures['perplexity_without_unknown']:,.2f}"),
    ]


def _ranked_line(label: str, key: str, figures: Figures) -> str:
    interval = figures["intervals"][key]
    bounds = f"  (95% interval: {spread(key, interval)})" if interval else ""
    return _line(label, f"{number(key, figures[key]):6}{bounds}".rstrip())


def _line(label: str, value: str) -> str:
    return f"  {label:28}{value}"
