"""Time each feature through each interface, beside KenLM, Presage, Predictionary and a flat JSON scan.

    python -m benchmarks.speed CORPORA WORK [--kenlm FOLDER] [--predictionary FOLDER] [--only PART...]

CORPORA holds sindhi/, english/, tajik/ and persian/. WORK keeps the unpacked texts and the peers' models
for the next run. A peer that is not installed is named and left out.
"""

import argparse
from pathlib import Path

from benchmarks.speed import building, commands, suggesting
from benchmarks.speed.bench import Bench

PARTS = {
    "build": building.run,
    "suggest": suggesting.run,
    "peers": suggesting.run_peers,
    "commands": commands.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--kenlm", help="the folder of lmplz and build_binary, unless they are on PATH")
    parser.add_argument("--predictionary", type=Path, help="the folder of npm's predictionary")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(arguments.corpora, arguments.work.resolve(), arguments.kenlm, arguments.predictionary)
    for part in arguments.only:
        PARTS[part](bench)


main()
