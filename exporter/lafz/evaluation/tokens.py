"""Figures over every token of the test text, with punctuation, sentence ends and the unknown token."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lafz.arrays import Ints, run_starts
from lafz.evaluation.ranking import DEPTH, MISS
from lafz.progress import Progress, silent
from lafz.reader.model import NgramModel
from lafz.reader.predictor import Predictor
from lafz.reader.search import word_cost
from lafz.text.tokens import BREAK, BREAK_ID, UNKNOWN_ID

_NO_WORD = -1
_TOKENS_AT_ONCE = 50_000


@dataclass(frozen=True)
class EncodedTest:
    """It serves every model with the same vocabulary."""

    tokens: Ints
    """Word ids. Each sentence ends with BREAK."""
    words: int
    unknown_words: int


def encode_test(lines: Iterable[str], predictor: Predictor) -> EncodedTest:
    tokenizer, spelled = predictor.tokenizer, predictor.vocabulary.words
    encoded, words, unknown_words = array("i"), 0, 0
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
        encoded.fromlist(ids)
    return EncodedTest(np.asarray(encoded), words, unknown_words)


def perplexities(
    test: EncodedTest, model: NgramModel, progress: Progress = silent
) -> tuple[float | None, float | None]:
    """Over all tokens, and over those in the vocabulary. Scores that are not probabilities have neither."""
    if not model.header["normalised"]:
        return None, None
    histories = _histories(test.tokens, model.order)
    # In the order of the model's files, each row is found once and its neighbours are still in the cache.
    in_order = np.lexsort([test.tokens, *histories.T])
    costs = np.empty(len(in_order))
    for start in range(0, len(in_order), _TOKENS_AT_ONCE):
        progress("Perplexity", start, len(in_order))
        chosen = in_order[start : start + _TOKENS_AT_ONCE]
        costs[chosen] = _costs(model, histories[chosen], test.tokens[chosen])
    bits = costs / model.scale
    return float(2 ** bits.mean()), float(2 ** bits[test.tokens != UNKNOWN_ID].mean())


def token_ranks(test: EncodedTest, model: NgramModel, count: int) -> Ints:
    """The ranks of the first `count` tokens, where every token may be suggested and may be a hit."""
    every_place = (-1, len(model.vocabulary))
    tokens = test.tokens[:count]
    ranks = []
    for history, word in zip(_histories(tokens, model.order).tolist(), tokens.tolist(), strict=True):
        best = [found for _, found in model.best(_unpadded(history), every_place, DEPTH, lambda _: True)]
        ranks.append(best.index(word) + 1 if word in best else MISS)
    return np.array(ranks)


def _histories(tokens: Ints, order: int) -> Ints:
    """By token: the words before it, oldest first, with _NO_WORD before its sentence's BREAK."""
    histories = np.empty((len(tokens), order - 1), np.int32)
    is_before_start = np.zeros(len(tokens), bool)
    for back in range(1, order):
        words = np.pad(tokens, (back, 0), constant_values=BREAK_ID)[: len(tokens)]
        histories[:, -back] = np.where(is_before_start, _NO_WORD, words)
        is_before_start |= words == BREAK_ID
    return histories


def _unpadded(history: list[int]) -> list[int]:
    return history[history.count(_NO_WORD) :]


def _costs(model: NgramModel, histories: Ints, words: Ints) -> list[int]:
    is_new = run_starts(np.zeros_like(words), *histories.T)
    all_rows = map(model.rows, map(_unpadded, histories[is_new].tolist()))
    costs = []
    for word, has_new_history in zip(words.tolist(), is_new.tolist(), strict=True):
        if has_new_history:
            rows = next(all_rows)
        costs.append(word_cost(rows, model.vocabulary.costs, word))
    return costs


def _one_break_between(tokens: list[str]) -> list[str]:
    return [token for token, last in zip(tokens, ["", *tokens], strict=False) if not token == last == BREAK]
