"""`lafz serve`: show a site on this machine."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from lafz.site.serving import DEFAULT_PORT, open_server


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("site", type=Path, metavar="SITE", help="the folder that `lafz build` wrote")
    parser.add_argument(
        "--port", type=int, help=f"default: {DEFAULT_PORT}, or any free port if that is taken"
    )


def run(arguments: Namespace) -> None:
    with open_server(arguments.site, arguments.port) as server, suppress(KeyboardInterrupt):
        print(f"Serving {arguments.site} at {server.url} (Ctrl-C stops it)", flush=True)
        server.serve_forever()
