"""The `lafz` command. A subcommand is a module with `add_arguments` and `run`, imported when named."""

import argparse
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from lafz.errors import LafzError

COMMANDS = {
    "build": "turn a corpus, a lafz.toml or an ARPA model into a static site",
    "serve": "look at a site on this computer",
    "predict": "suggest words for a text",
    "evaluate": "measure a site's model on a test text",
    "compare": "train the classic models on a corpus, and report how they differ",
    "export": "write a site's model as ARPA or as a word list",
    "build-vocalizer": "learn the vowels of Persian from Tajik text",
    "vocalize": "restore the vowels of Persian text",
}


def program() -> int:
    """`main` as a whole process, which need not comb its modules for garbage, at the start or at exit."""
    # Arrow's own allocator keeps what it has freed from numpy, which adds a third to the peak.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    _speak_utf8()
    arguments = _parse(sys.argv[1:] if argv is None else argv)
    warnings.formatwarning = lambda message, *_, **__: f"lafz: {message}\n"
    try:
        arguments.run(arguments)
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (LafzError, OSError) as error:
        print(f"lafz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("lafz: interrupted.", file=sys.stderr)
        return 130
    return 0


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="lafz", description="Word prediction for any language, as a static site."
    )
    parser.add_argument("--version", action="version", version=_version() if "--version" in argv else "")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if not argv or argv[0] not in COMMANDS:
        parser.parse_args(argv or ["--help"])
    module = import_module(f"lafz.cli.{argv[0].replace('-', '_')}")
    command = argparse.ArgumentParser(prog=f"lafz {argv[0]}", description=COMMANDS[argv[0]])
    module.add_arguments(command)
    command.set_defaults(run=module.run)
    return command.parse_intermixed_args(argv[1:])


def _version() -> str:
    from importlib.metadata import version

    return f"lafz {version('lafz')}"


def _speak_utf8() -> None:
    """Whatever the locale: a Windows pipe would otherwise use a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
