"""lafz build"""

import shlex
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace

import lafz
from lafz.cli.printing import format_bytes, progress_line
from lafz.options import ENGINES, FORMATS, SMOOTHINGS


def add_arguments(parser: ArgumentParser) -> None:
    # Options that were not given stay out of the namespace, so that a lafz.toml keeps its own values.
    parser.argument_default = SUPPRESS
    parser.add_argument(
        "corpus",
        metavar="CORPUS",
        nargs="+",
        help="files, folders, globs, addresses, wikipedia:CODE or - ; or one lafz.toml or ARPA model",
    )
    parser.add_argument("-o", "--output", metavar="SITE", help="the folder to write")

    add = parser.add_argument_group("text").add_argument
    add("--language", metavar="CODE", help="such as sd or en, or a .toml profile (default: Unicode's rules)")
    add("--encoding", metavar="NAME", help="for files that are not UTF-8 and have no byte-order mark")
    add("--column", metavar="NAME", help="the text column of CSV, TSV and JSON Lines files")
    add("--tokenized", action="store_true", help="take each line as one sentence of ready tokens")
    add("--keep-repeats", action="store_true", help="count repeated paragraphs every time")
    add(
        "--min-count",
        metavar="N",
        type=int,
        help="rarer words become unknown (default: 1 to 3, by corpus size)",
    )
    add("--block-list", metavar="FILE", dest="block_lists", action="append", help="words never to suggest")
    add("--tune-on", metavar="FILE", help="weigh the corpora to fit this sample of the target text")

    add = parser.add_argument_group("model").add_argument
    add("--size", metavar="2MB|full", help="the model's budget in bytes (default: 2MB; with --neural, 5MB)")
    add("--order", metavar="N", type=int, help="the longest n-gram, 1 to 5 (default: 3)")
    add("--smoothing", choices=SMOOTHINGS, help="the estimator (default: kneser-ney)")
    add("--weights", metavar="0.6/0.3/0.1", type=_weights, help="for interpolation (default: tuned)")
    add("--drop-singletons", action="store_true", help="leave out n-grams seen once")
    add("--neural", action="store_true", help="add a small neural model (needs PyTorch)")
    add("--neural-minutes", metavar="N", type=float, help="its training time (default: 20)")
    add("--format", choices=FORMATS, help="of the model's files (default: binary)")
    add(
        "--on-demand",
        action="store_true",
        help="fetch shards as needed; the host can then infer what is typed",
    )
    add("--name", help="of the model, for --model (default: the language code)")
    add("--credit", metavar="TEXT", help="the corpus's credit, shown on the page")

    add = parser.add_argument_group("site").add_argument
    add("--title", help="of the page")
    add("--font", metavar="FILE", help="a font to embed")
    add("--single-file", action="store_true", help="write one HTML file that works from file://")
    add("--engine", choices=ENGINES, help="what runs the look-ups in the browser (default: js)")
    add("--pyodide-folder", metavar="FOLDER", help="the Pyodide runtime, instead of fetching it")


def run(arguments: Namespace) -> None:
    options = {key: value for key, value in vars(arguments).items() if key != "run"}
    with progress_line() as progress:
        built = lafz.build(**options, progress=progress)
    for model in built.models:
        read = f"{model.words:,} words read, " if model.words else ""
        name, size = model.packed.entry["name"], model.packed.size
        print(f"{name}: {read}a vocabulary of {model.vocabulary:,}, {format_bytes(size)} ({size:,} bytes).")
        for note in model.notes:
            print(f"  {note}")
    path = shlex.quote(str(built.path))
    if built.path.is_file():
        print(f"Wrote {path}. Open it in a browser, or pass it on.")
    else:
        print(f"Wrote {path}. Try it with `lafz serve {path}`, then upload the folder to any static host.")


def _weights(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.replace(",", "/").split("/")))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a list of weights such as 0.6/0.3/0.1") from None
