"""Set some of a corpus aside, to check the network on and to tune its mix with the n-gram."""

from dataclasses import replace
from math import ceil

import numpy as np

from lafz.arrays import Ints
from lafz.text.encoding import EncodedCorpus
from lafz.text.holding import set_aside
from lafz.text.tokens import BREAK_ID

_HELD_OUT_TOKENS = 16_000
_MOST_SHARE = 0.08
_STRETCH = 500
_MOST_TOKENS = 200_000_000


def token_count(corpus: EncodedCorpus) -> int:
    return sum(len(block) for text in corpus.texts for block in text.tokens)


def hold_out(corpus: EncodedCorpus) -> tuple[EncodedCorpus, Ints]:
    """The corpus without some evenly spaced stretches of whole sentences, and their token numbers."""
    spacing = int(_STRETCH / min(_MOST_SHARE, _HELD_OUT_TOKENS / max(1, token_count(corpus))))
    parts = [set_aside(text.tokens, stretch=_STRETCH, spacing=spacing) for text in corpus.texts]
    texts = [replace(text, tokens=kept) for text, (kept, _) in zip(corpus.texts, parts, strict=True)]
    return replace(corpus, texts=texts), np.concatenate([[BREAK_ID], *(held[1:] for _, held in parts)])


def training_ids(corpus: EncodedCorpus) -> Ints:
    """All the running text in one array; of a huge corpus, evenly spaced blocks."""
    stride = max(1, ceil(token_count(corpus) / _MOST_TOKENS))
    blocks = [text.tokens[index] for text in corpus.texts for index in range(0, len(text.tokens), stride)]
    return np.concatenate([*(corpus.ids.convert(block)[:-1] for block in blocks), [BREAK_ID]], dtype=np.int32)
