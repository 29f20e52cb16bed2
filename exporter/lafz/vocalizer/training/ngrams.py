"""The letter and word models, counted, smoothed, pruned and packed as a keyboard's model is."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from lafz.ngram.count import count_ngrams
from lafz.ngram.estimate import estimate_model
from lafz.ngram.kneser_ney import KneserNey
from lafz.options import MAX_ORDER
from lafz.pack.packed import PackedModel
from lafz.pack.shards import Packing, pack_model
from lafz.text.profile import load_profile
from lafz.text.spelling import Spelling
from lafz.text.tokens import BREAK_ID, Tokenizer
from lafz.text.vocabulary import WordRules, number_words
from lafz.vocalizer.ezafe import EDGE
from lafz.vocalizer.sentence import EZAFE_TOKEN, RARE_TOKEN
from lafz.vocalizer.sounds import Sounds
from lafz.vocalizer.training.rules import script
from lafz.vocalizer.training.text import Text, number_lines

NAME = "vocalizer"

_LETTER_BYTES = 230_000
_WORD_BYTES = 120_000
_MOST_WORDS = 5000


def letter_model(readings: Iterable[tuple[str, Sounds]], order: int = MAX_ORDER) -> PackedModel:
    """Each reading counts once, since an unknown word is like the rare words rather than the common ones."""
    lines = (
        [letter + sound for letter, sound in zip(script().merge(spelling), sounds, strict=True)]
        for spelling, sounds in readings
        # Where there is no tanwin, a final alef should not be guessed to have one.
        if sounds[-1] != "an"
    )
    return ngram_model([number_lines(lines, EDGE)], order, _LETTER_BYTES)


def word_model(texts: Sequence[Text[str]]) -> PackedModel:
    counts = _counts(texts)
    common = {EZAFE_TOKEN, *(token for token, _ in counts.most_common(_MOST_WORDS))}
    folded = [
        Text([token if token in common else RARE_TOKEN for token in text.tokens], text.numbers)
        for text in texts
    ]
    return ngram_model(folded, 2, _WORD_BYTES)


def ngram_model(texts: Sequence[Text[str]], order: int, budget: int) -> PackedModel:
    counts = _counts(texts)
    profile = load_profile(None)
    rules = WordRules(Tokenizer(profile, tokenized=True), Spelling(profile))
    vocabulary, ids = number_words(list(counts), np.array(list(counts.values())), rules)
    id_of = dict(zip(counts, ids.tolist(), strict=True))
    blocks = [
        np.array([BREAK_ID, *(id_of[token] for token in text.tokens[1:])], np.int32)[text.numbers]
        for text in texts
    ]
    ngrams = count_ngrams(blocks, len(vocabulary), order)
    packing = Packing({"name": NAME}, {"profile": profile.as_data()}, budget, singletons_up_to=MAX_ORDER)
    return pack_model(estimate_model(ngrams, KneserNey(ngrams)), vocabulary, packing)


def _counts(texts: Sequence[Text[str]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        for token, count in zip(text.tokens[1:], text.counts()[1:], strict=True):
            counts[token] += count
    return counts
