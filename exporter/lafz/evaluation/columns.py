"""How figures are worded, alike in the terminal and in the report."""

from lafz.evaluation.intervals import Interval
from lafz.evaluation.measure import Figures
from lafz.evaluation.ranking import SHOWN, TOP

ACCURACIES = {f"top_{k}": f"top-{k}" for k in TOP} | {"mrr": "MRR"}
SAVINGS = {f"saved_{shown}": f"saved-{shown}" for shown in SHOWN}
COLUMNS = (
    {"perplexity": "perplexity"} | ACCURACIES | SAVINGS | {"bytes": "size", "ms_per_query": "ms a query"}
)
NO_PERPLEXITY = "Stupid back-off has no perplexity: it gives scores, not probabilities."
SHIPPING = (
    "A build prunes it to 2 MB. Add --size full for the model as measured, "
    "from which anyone could rebuild the corpus's text."
)


def number(key: str, value: float | None) -> str:
    if value is None:
        return "none"
    if key == "bytes":
        return f"{value / 1e6:.2f} MB" if value >= 1e6 else f"{value / 1e3:.1f} KB"
    if key.startswith("perplexity"):
        return f"{value:,.2f}"
    return f"{value:.3f}" if key in ("mrr", "ms_per_query") else f"{value:.2%}"


def spread(key: str, interval: Interval) -> str:
    return " to ".join(f"{bound:.3f}" if key == "mrr" else f"{100 * bound:z.1f}" for bound in interval)


def level_with_best(comparison: Figures) -> list[str]:
    """The models that the sample cannot tell apart from the best one."""
    gaps = {row["name"]: row["intervals"]["behind_best"] for row in comparison["models"]}
    return [name for name, gap in gaps.items() if name != comparison["best"] and not (gap and gap[0] > 0)]
