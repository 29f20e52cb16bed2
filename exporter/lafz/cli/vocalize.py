"""lafz vocalize"""

from argparse import ArgumentParser, Namespace

from lafz.cli.printing import answer_lines
from lafz.vocalizer import load_vocalizer
from lafz.vocalizer.model import VARIETY_OF


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("site", metavar="SITE")
    parser.add_argument(
        "text", metavar="TEXT", nargs="?", help="Persian; without it, each line of standard input is answered"
    )
    parser.add_argument(
        "--to",
        choices=list(VARIETY_OF),
        default="marks",
        help="Persian with vowel marks (the default), the Iranian reading in Latin, or Tajik in Cyrillic",
    )


def run(arguments: Namespace) -> None:
    vocalizer = load_vocalizer(arguments.site)
    answer_lines(arguments.text, lambda text: vocalizer.vocalize(text, arguments.to))
