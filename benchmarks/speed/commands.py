"""The other commands, from start to exit."""

from benchmarks.harness import LAFZ, cost_of, print_heading, print_row
from benchmarks.speed.bench import ENGLISH, SINDHI, SMALL, UNTUNED, Bench

PIPED_QUERIES = 10_000


def run(bench: Bench) -> None:
    print_heading("Command", "Input", "Seconds", "Peak MB")

    def report(name: str, subject: str, *arguments: object, runs: int = 1, stdin: bytes = b"") -> None:
        cost = cost_of(*LAFZ, *arguments, runs=runs, stdin=stdin)
        print_row(f"`{name}`", subject, cost.seconds, cost.peak_megabytes)

    for corpus in (SINDHI, ENGLISH):
        site, queries = bench.site(corpus), bench.queries(corpus, PIPED_QUERIES)
        report("predict SITE TEXT", corpus.name, "predict", site, "--", queries[9], runs=9)
        report(
            "predict SITE",
            f"{corpus.name}, {len(queries):,} lines",
            "predict",
            site,
            stdin="\n".join(queries).encode(),
        )
    for corpus in (UNTUNED[1], SMALL):
        site, arpa = bench.site(corpus), bench.path(corpus.name, ".arpa")
        arpa.unlink(missing_ok=True)
        report("evaluate", corpus.name, "evaluate", site, bench.text(corpus.held_out))
        report("export --arpa", corpus.name, "export", site, "--arpa", arpa)
        report("build MODEL.arpa", corpus.name, "build", arpa, "-o", bench.work / "imported")
    report(
        "compare",
        SMALL.name,
        "compare",
        bench.text(SMALL.name),
        "-o",
        bench.work / "report",
        "--language",
        "sd",
    )

    site, persian = (
        bench.work / "vocalizer",
        bench.text("persian/text").read_bytes().splitlines(keepends=True),
    )
    report("build-vocalizer", "tajik/news", "build-vocalizer", bench.text("tajik/news"), "-o", site)
    for lines in (1, 2000):
        text = b"".join(persian[:lines])
        report("vocalize", f"{len(text.split()):,} words", "vocalize", site, stdin=text)
