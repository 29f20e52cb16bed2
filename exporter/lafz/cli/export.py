"""lafz export"""

from argparse import ArgumentParser, Namespace

from lafz.cli.printing import progress_line
from lafz.exporting import export


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("site", metavar="SITE")
    parser.add_argument("--arpa", metavar="FILE", help="the n-gram model, for KenLM or SRILM")
    parser.add_argument("--word-list", metavar="FILE", help="word, tab, count, as Keyman reads it")
    parser.add_argument("--model", metavar="NAME", help="which of the site's models (default: the first)")
    parser.epilog = "FILE may be - for standard output. A name that ends in .gz, .bz2 or .xz is compressed."


def run(arguments: Namespace) -> None:
    files = {"arpa": arguments.arpa, "word_list": arguments.word_list}
    with progress_line() as progress:
        export(arguments.site, model=arguments.model, progress=progress, **files)
    if "-" not in files.values():
        print(f"Wrote {' and '.join(filter(None, files.values()))}.")
