"""A comparison -> its JSON and one self-contained page, written over nothing but an earlier report."""

from base64 import b64encode
from pathlib import Path

import orjson

from lafz.errors import LafzError
from lafz.evaluation import charts, columns
from lafz.evaluation.measure import Figures
from lafz.evaluation.misses import CAUSES
from lafz.saving import save
from lafz.site.assets import render
from lafz.site.output import refuse_conflicts, replace_page
from lafz.site.ownership import Ledger, seal


def report_files(output: Path) -> tuple[Path, Path]:
    """The page and the JSON."""
    page = output if output.suffix.lower() == ".html" else output / "report.html"
    return page, page.with_suffix(".json")


def check_report(output: Path) -> None:
    """The page is sealed and holds a copy of the JSON, so it vouches for both files."""
    page, data = report_files(output)
    refuse_conflicts(page.parent, [page.name], Ledger())
    if data.exists() and not (
        data.is_file() and page.exists() and _link(data.read_bytes()) in page.read_text("utf-8")
    ):
        raise LafzError(
            f"{data} is not as lafz wrote it beside {page.name}, so it is left alone. "
            "Move it away, or write the report somewhere else."
        )


def write_report(output: Path, comparison: Figures) -> None:
    check_report(output)
    page, data = report_files(output)
    serialised = orjson.dumps(comparison, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    curves = comparison["curves"]
    html = render(
        "report.html",
        language="en",
        direction="ltr",
        title="Word prediction on " + ", ".join(Path(name).name or name for name in comparison["corpus"]),
        comparison=comparison,
        best=next(row for row in comparison["models"] if row["name"] == comparison["best"]),
        by_order=charts.lay_out(curves["order"], logarithmic=False),
        by_words=charts.lay_out(curves["training_words"], logarithmic=True),
        by_bytes=charts.lay_out(curves["bytes"], logarithmic=True, unit="B"),
        frame=charts,
        columns=columns,
        causes=CAUSES,
        json_link=_link(serialised),
    )
    replace_page(page, seal(html.encode()))
    save(data, [serialised])


def _link(data: bytes) -> str:
    # Git on Windows rewrites line ends, which is no edit.
    return "data:application/json;base64," + b64encode(data.replace(b"\r\n", b"\n")).decode()
