"""Exchange with KenLM: the same perplexity from its model, from ours, and from ours in its hands.

    python -m benchmarks.arpa CORPORA [--kenlm FOLDER]

CORPORA holds ptb/train.txt.xz and ptb/test.txt. FOLDER holds KenLM's `lmplz`, unless that is on PATH.
Needs the `kenlm` package. Exits with 1 if two perplexities that should agree are over 0.2% apart.
"""

import argparse
import json
import lzma
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import kenlm

import lafz
from lafz.options import SMOOTHINGS

TOLERANCE = 0.002
EXACT = {"tokenized": True, "size": "full"}


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return round(time.process_time() - started, 1)


def kenlm_perplexity(arpa: Path, test: Path) -> float:
    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    model = kenlm.Model(str(arpa), config)
    logs = [log for line in test.read_text("utf-8").splitlines() for log, *_ in model.full_scores(line)]
    return 10 ** (-sum(logs) / len(logs))


def our_perplexity(site: Path, test: Path) -> float:
    return lafz.evaluate(site, test, words=1)["perplexity"]


def report(name: str, ours: float, theirs: float, **more: float) -> bool:
    print(json.dumps({"model": name, "lafz": round(ours, 3), "kenlm": round(theirs, 3), **more}), flush=True)
    return abs(ours / theirs - 1) <= TOLERANCE


def check_import(lmplz: str, train: Path, test: Path) -> bool:
    arpa, site = train.with_name("lmplz.arpa"), train.with_name("imported")
    subprocess.run(
        [lmplz, "-o", "5", "-S", "300M", "--text", train, "--arpa", arpa], check=True, capture_output=True
    )
    seconds = cpu_seconds(partial(lafz.build, arpa, site, **EXACT))
    theirs = kenlm_perplexity(arpa, test)
    imported = report(
        "lmplz 5-gram, imported", our_perplexity(site, test), theirs, import_cpu_seconds=seconds
    )
    lafz.build(train, site, order=5, min_count=1, **EXACT)
    return report("our 5-gram beside lmplz's", our_perplexity(site, test), theirs) and imported


def check_export(train: Path, test: Path, options: dict[str, object]) -> bool:
    arpa, site = train.with_name("lafz.arpa"), train.with_name("trained")
    lafz.build(train, site, min_count=1, **EXACT | options)
    seconds = cpu_seconds(partial(lafz.export, site, arpa=arpa))
    ours, theirs = our_perplexity(site, test), kenlm_perplexity(arpa, test)
    return report(f"exported, {options}", ours, theirs, export_cpu_seconds=seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--kenlm")
    arguments = parser.parse_args()
    lmplz = shutil.which("lmplz", path=arguments.kenlm)
    if lmplz is None:
        parser.error("lmplz was not found: name its folder with --kenlm")
    exports = [{"smoothing": smoothing} for smoothing in SMOOTHINGS if smoothing != "stupid-backoff"]
    exports += [{"order": 1}, {"order": 5, "size": "500KB"}]
    with tempfile.TemporaryDirectory() as folder:
        train, test = Path(folder, "train.txt"), Path(folder, "test.txt")
        # This corpus uses <unk> as an ordinary word, which lmplz refuses.
        text = lzma.decompress((arguments.corpora / "ptb/train.txt.xz").read_bytes())
        train.write_bytes(text.replace(b"<unk>", b"<rare>"))
        test.write_bytes((arguments.corpora / "ptb/test.txt").read_bytes().replace(b"<unk>", b"<rare>"))
        agreed = [
            check_import(lmplz, train, test),
            *(check_export(train, test, options) for options in exports),
        ]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
