"""Why a word was not among the first five suggestions."""

from collections import Counter
from itertools import takewhile
from typing import Any

from lafz.evaluation.cases import Case
from lafz.evaluation.ranking import DEPTH, Ranking
from lafz.reader.predictor import Predictor
from lafz.text.tokens import UNKNOWN, UNKNOWN_ID

SHOWN = 5
CAUSES = {
    "unknown_word": "Unknown word",
    "other_ending": "Right stem, another ending",
    "unseen_history": "Unseen history",
    "ranked_too_low": "Ranked too low",
}
"""A miss has the first of these that applies."""

_SHORTEST_STEM = 3
_LONGEST_ENDING = 3
_HISTORY_TOKENS = 2
_EXAMPLES = 6
_EXAMPLE_WORDS = 6
_EXAMPLE_LETTERS = 80


def analyse_misses(predictor: Predictor, ranking: Ranking) -> dict[str, dict[str, Any]]:
    """By cause: its share of all the sample's words, and a few examples, each from a line of its own."""
    counts: Counter[str] = Counter()
    examples: dict[str, dict[int, dict[str, Any]]] = {cause: {} for cause in CAUSES}
    for case, (rank, *_) in zip(ranking.cases, ranking.ranks, strict=True):
        if rank <= SHOWN:
            continue
        shown = [suggestion.word for suggestion in predictor.suggest(case.before, SHOWN)]
        cause = _cause(predictor, case, shown)
        counts[cause] += 1
        if len(examples[cause]) < _EXAMPLES:
            before = " ".join(case.before[-_EXAMPLE_LETTERS:].split()[-_EXAMPLE_WORDS:])
            example = {"before": before, "word": case.word, "suggestions": shown}
            # The last miss of a line replaces the earlier ones, as it has more context to show.
            examples[cause][case.line_number] = example | {"rank": rank if rank <= DEPTH else None}
    return {
        cause: {"share": counts[cause] / len(ranking.cases), "examples": list(examples[cause].values())}
        for cause in CAUSES
    }


def share_a_stem(one: str, other: str) -> bool:
    """By spelling alone: a common start of three letters or more, longer than either short ending."""
    stem = len(list(takewhile(bool, map(str.__eq__, one, other))))
    return stem >= _SHORTEST_STEM and max(len(one), len(other)) - stem <= min(_LONGEST_ENDING, stem - 1)


def _cause(predictor: Predictor, case: Case, shown: list[str]) -> str:
    if predictor.vocabulary.find(case.word) == UNKNOWN_ID:
        return "unknown_word"
    fold = predictor.model.spelling.fold
    key, *shown_keys = fold("\n".join([case.word, *shown])).split("\n")
    if any(share_a_stem(key, other) for other in shown_keys):
        return "other_ending"
    explained = predictor.explain(case.before)
    wanted = min(_HISTORY_TOKENS, predictor.model.order - 1, len(explained["tokens"]))
    matched = [token for token in explained["history"][-_HISTORY_TOKENS:] if token != UNKNOWN]
    return "unseen_history" if len(matched) < wanted else "ranked_too_low"
