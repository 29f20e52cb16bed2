"""`lafz.evaluate`: a site and a test text -> every figure."""

import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from lafz.collector import collector_paused
from lafz.evaluation.cases import SAMPLE_WORDS, Case, read_test, sample_cases, shuffled
from lafz.evaluation.intervals import Bootstrap
from lafz.evaluation.ranking import (
    DEPTH,
    Ranking,
    Suggest,
    accuracy_ratios,
    rank_cases,
    ranking_ratios,
    value_of,
)
from lafz.evaluation.tokens import EncodedTest, encode_test, perplexities, token_ranks
from lafz.options import Location
from lafz.progress import Progress, silent
from lafz.reader.index import files_of
from lafz.reader.predictor import Predictor, load

Figures = dict[str, Any]
"""Plain data, as `--json` prints it. Shares run from 0 to 1."""


def evaluate(
    site: Location,
    test: Location,
    *,
    model: str | None = None,
    words: int = SAMPLE_WORDS,
    browser: bool = False,
    encoding: str | None = None,
    column: str | None = None,
    progress: Progress = silent,
) -> Figures:
    """Measure a site's model on a test text. Ranking figures come from a fixed sample of `words` words.

    With `browser` they are those of the site's JavaScript with its typing aids, in Chromium.
    """
    # `load` warns that a neural part does not run, which is untrue in the browser.
    with warnings.catch_warnings(action="ignore" if browser else None):
        predictor = load(site, model)
    lines = read_test(test, tokenized=predictor.tokenizer.tokenized, encoding=encoding, column=column)
    cases = sample_cases(lines, predictor.tokenizer, predictor.model.profile, words)
    if browser:
        from lafz.evaluation.browser import rank_in_browser

        fold = cache(predictor.model.spelling.fold)
        ranking = rank_in_browser(Path(site), predictor.entry["name"], cases, fold, progress)
    else:
        ranking = rank_with(predictor, cases, progress)
    encoded = encode_test(shuffled(lines), predictor)
    return {
        "model": predictor.entry["name"],
        "ranked_in": "browser" if browser else "python",
    } | figures_of(predictor, ranking, encoded, Bootstrap(cases), progress)


def suggester(predictor: Predictor) -> Suggest:
    return lambda text: [suggestion.word for suggestion in predictor.suggest(text, DEPTH)]


@collector_paused()
def rank_with(predictor: Predictor, cases: Sequence[Case], progress: Progress = silent) -> Ranking:
    return rank_cases(cases, suggester(predictor), cache(predictor.model.spelling.fold), progress)


def bytes_of(predictor: Predictor) -> int:
    return sum(file["bytes"] for file in files_of(predictor.entry))


@collector_paused()
def figures_of(
    predictor: Predictor,
    ranking: Ranking,
    test: EncodedTest,
    bootstrap: Bootstrap,
    progress: Progress = silent,
) -> Figures:
    model = predictor.model
    perplexity, without_unknown = perplexities(test, model, progress)
    ratios = ranking_ratios(ranking)
    every_token = token_ranks(test, model, len(ranking.cases))
    return {
        "smoothing": model.header["smoothing"],
        "order": model.order,
        "perplexity": perplexity,
        "perplexity_without_unknown": without_unknown,
        **{name: value_of(ratio) for name, ratio in ratios.items()},
        "unknown_rate": test.unknown_words / test.words,
        "bytes": bytes_of(predictor),
        "ms_per_query": 1000 * ranking.seconds_per_query,
        "test_words": test.words,
        "test_tokens": len(test.tokens),
        "sample_words": len(ranking.cases),
        "intervals": {name: bootstrap.interval(ratio) for name, ratio in ratios.items()},
        "all_tokens": {name: value_of(ratio) for name, ratio in accuracy_ratios(every_token).items()},
    }
