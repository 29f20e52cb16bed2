"""Raw text to a finished site, beside KenLM on text that is already tokenised."""

import shlex
import shutil

from benchmarks.harness import LAFZ, Cost, cost_of, print_heading, print_row
from benchmarks.speed.bench import ENGLISH, SINDHI, SMALL, UNTUNED, Bench, Corpus

RUNS = 3


def run(bench: Bench) -> None:
    has_kenlm = bool(shutil.which("lmplz", path=bench.kenlm))
    if not has_kenlm:
        print("KenLM was not found: name its folder with --kenlm.")
    print_heading(
        "Corpus",
        "Order",
        "lafz, s",
        "Peak MB",
        "KenLM pruned, s",
        "Ratio",
        "KenLM whole, s",
        "Ratio",
        "Peak MB",
    )
    cases = [(corpus, order) for order in (3, 5) for corpus in (SINDHI, ENGLISH)]
    for corpus, order in [*cases, *((corpus, 3) for corpus in [*UNTUNED, SMALL])]:
        options = ["-o", bench.work / "timed", "--language", corpus.language, "--order", order]
        ours = cost_of(*LAFZ, "build", bench.text(corpus.name), *options, runs=RUNS)
        cells: list[object] = [corpus.name, order, ours.seconds, ours.peak_megabytes]
        if has_kenlm:
            runs = RUNS if corpus == SINDHI and order == 3 else 1
            pruned, whole = (_kenlm(bench, corpus, order, prune, runs) for prune in (True, False))
            cells += [
                pruned.seconds,
                pruned.seconds / ours.seconds,
                whole.seconds,
                whole.seconds / ours.seconds,
            ]
            cells.append(whole.peak_megabytes)
        print_row(*cells)


def _kenlm(bench: Bench, corpus: Corpus, order: int, prune: bool, runs: int) -> Cost:
    lmplz, build_binary = (shutil.which(name, path=bench.kenlm) for name in ("lmplz", "build_binary"))
    arpa = bench.work / "kenlm.arpa"
    estimate = [
        lmplz,
        "-o",
        order,
        "-S",
        "1G",
        "--discount_fallback",
        "--text",
        bench.tokens(corpus),
        "--arpa",
        arpa,
    ]
    estimate += ["--prune", *[1] * order] if prune else []
    pack = [build_binary, "-q", 8, "-b", 8, "-a", 22, "trie", arpa, bench.work / "kenlm.binary"]
    script = " && ".join(shlex.join(map(str, command)) for command in (estimate, pack))
    return cost_of("sh", "-c", script, runs=runs)
