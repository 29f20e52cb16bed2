"""Figures over every token of the test text, with punctuation, sentence ends and the unknown token."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lafz.arrays import Ints
from lafz.evaluation.ranking import DEPTH, MISS
from lafz.progress import Progress, silent
from lafz.reader.model import NgramModel
from lafz.reader.predictor import Predictor
from lafz.text.tokens import BREAK, BREAK_ID, UNKNOWN_ID


@dataclass(frozen=True)
class EncodedTest:
    """It serves every model with the same vocabulary."""

    lines: list[list[int]]
    """Word ids. Each sentence ends with BREAK."""
    words: int
    unknown_words: int


def encode_test(lines: Iterable[str], predictor: Predictor) -> EncodedTest:
    tokenizer, spelled = predictor.tokenizer, predictor.vocabulary.words
    encoded, words, unknown_words = [], 0, 0
    for line in lines:
        tokens = _one_break_between([BREAK, *tokenizer.tokens(line), BREAK])
        ids = predictor.ids(tokens, 1)
        del tokens[0]
        if tokenizer.tokenized:  # Ready tokens match exactly or not at all, as in other toolkits.
            ids = [
                word if spelled[word] == token else UNKNOWN_ID
                for word, token in zip(ids, tokens, strict=True)
            ]
        word_ids = [word for word, token in zip(ids, tokens, strict=True) if tokenizer.is_word(token)]
        words += len(word_ids)
        unknown_words += word_ids.count(UNKNOWN_ID)
        encoded.append(ids)
    return EncodedTest(encoded, words, unknown_words)


def perplexities(
    test: EncodedTest, model: NgramModel, progress: Progress = silent
) -> tuple[float | None, float | None]:
    """Over all tokens, and over those in the vocabulary. Scores that are not probabilities have neither."""
    if not model.header["normalised"]:
        return None, None
    cost = tokens = known_cost = known_tokens = 0
    for number, line in enumerate(test.lines, 1):
        for history, word in _events([line], model.order):
            word_cost = model.cost(history, word)
            cost, tokens = cost + word_cost, tokens + 1
            if word != UNKNOWN_ID:
                known_cost, known_tokens = known_cost + word_cost, known_tokens + 1
        progress("Perplexity", number, len(test.lines))
    return 2 ** (cost / tokens / model.scale), 2 ** (known_cost / known_tokens / model.scale)


def token_ranks(test: EncodedTest, model: NgramModel, count: int) -> Ints:
    """The ranks of the first `count` tokens, where every token may be suggested and may be a hit."""
    every_place = (-1, len(model.vocabulary))
    ranks = []
    for history, word in islice(_events(test.lines, model.order), count):
        best = [found for _, found in model.best(history, every_place, DEPTH, lambda _: True)]
        ranks.append(best.index(word) + 1 if word in best else MISS)
    return np.array(ranks)


def _events(lines: Iterable[list[int]], order: int) -> Iterator[tuple[Sequence[int], int]]:
    """Each token with its history."""
    for line in lines:
        history = [BREAK_ID]
        for word in line:
            del history[: max(0, len(history) - order + 1)]
            yield history, word
            history = [BREAK_ID] if word == BREAK_ID else [*history, word]


def _one_break_between(tokens: list[str]) -> list[str]:
    return [token for token, last in zip(tokens, ["", *tokens], strict=False) if not token == last == BREAK]
