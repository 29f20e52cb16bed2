"""The front door of a checkout. It needs only Python 3.11+, and installs the rest in .venv.

python3 build.py                       build the demo site into dist/
python3 build.py CORPUS [OPTION...]    build your own site into dist/, with the options of `lafz build`
python3 build.py demo [OPTION...]      the demo, with options such as --single-file
python3 build.py serve [SITE]          show dist/, or another site, on this machine
python3 build.py test [OPTION...]      run every test, with the options of pytest
"""

import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"lafz needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

from tools.browsers import prepare_browsers
from tools.environment import ROOT, install, install_data, run

DIST = os.path.relpath(ROOT / "dist")


def build(arguments: list[str]) -> None:
    install("sources,neural" if "--neural" in arguments else "sources")
    write_site(arguments)


def demo(arguments: list[str]) -> None:
    install()
    install_data("sotu")
    run("tools.demo", folder=ROOT)
    write_site([str(ROOT / "demo" / "lafz.toml"), *arguments])


def write_site(arguments: list[str]) -> None:
    # Of two -o options the later wins.
    run("lafz", "build", "-o", DIST, *arguments)
    if "--single-file" not in arguments:
        is_elsewhere = any(argument.startswith(("-o", "--output")) for argument in arguments)
        print(f"From this checkout, open it with: python3 build.py serve{' SITE' if is_elsewhere else ''}")


def serve(arguments: list[str]) -> None:
    install()
    names_site = arguments and not arguments[0].startswith("-")
    run("lafz", "serve", *(arguments if names_site else [DIST, *arguments]))


def test(arguments: list[str]) -> None:
    install("dev")
    install_data("sotu")
    prepare_browsers()
    run("pytest", *(arguments or ["--numprocesses", "auto", "--maxprocesses", "4"]), folder=ROOT)


def main(arguments: list[str]) -> None:
    commands = {"demo": demo, "serve": serve, "test": test}
    first, *rest = arguments or ["demo"]
    if first in ("-h", "--help"):
        print(__doc__)
    elif first in commands:
        commands[first](rest)
    else:
        build(arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
