"""lafz build-vocalizer"""

import shlex
from argparse import ArgumentParser, Namespace

from lafz.cli.printing import format_bytes, progress_line
from lafz.vocalizer import build_vocalizer


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tajik", metavar="TAJIK", nargs="+", help="Tajik text: files, folders, addresses or wikipedia:tg")
    add("-o", "--output", metavar="SITE", required=True, help="the site to write, or to add to")
    add(
        "--marked",
        metavar="FILE",
        action="append",
        default=[],
        help="Persian text with vowel marks; text without them helps too (repeatable)",
    )
    add(
        "--lexicon",
        metavar="FILE",
        action="append",
        default=[],
        help="WikiPron rows, or Persian-Tajik word pairs, parted by a tab (repeatable)",
    )
    add("--credit", metavar="TEXT", help="the sources' credit, shown on the page")


def run(arguments: Namespace) -> None:
    with progress_line() as progress:
        built = build_vocalizer(
            arguments.tajik,
            arguments.output,
            marked=arguments.marked,
            lexicons=arguments.lexicon,
            credit=arguments.credit,
            progress=progress,
        )
    size, path = built.packed.size, shlex.quote(str(built.path))
    print(f"vocalizer: {built.spellings:,} spellings learned, {format_bytes(size)} ({size:,} bytes).")
    print(f"Wrote {path}. Try it with `lafz vocalize {path} TEXT`, or `lafz serve {path}`.")
