"""lafz predict"""

import json
from argparse import ArgumentParser, Namespace

from lafz.cli.printing import answer_lines
from lafz.reader.predictor import load


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("site", metavar="SITE")
    parser.add_argument(
        "text",
        metavar="TEXT",
        nargs="?",
        help="ends in a space for the next word, or inside a word for its completions; "
        "without it, each line of standard input is answered",
    )
    parser.add_argument("-k", type=int, default=5, help="how many suggestions (default: 5)")
    parser.add_argument("--json", action="store_true", help='print [{"word": ..., "score": ...}, ...]')
    parser.add_argument("--model", metavar="NAME", help="which of the site's models (default: the first)")


def run(arguments: Namespace) -> None:
    predictor = load(arguments.site, arguments.model)

    def answer(text: str) -> str:
        suggestions = predictor.suggest(text, arguments.k)
        if arguments.json:
            return json.dumps([suggestion._asdict() for suggestion in suggestions], ensure_ascii=False)
        return " ".join(suggestion.word for suggestion in suggestions)

    answer_lines(arguments.text, answer)
