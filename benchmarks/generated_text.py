"""Made-up text with the statistics of real text: no copies, and a vocabulary that keeps growing.

Words follow Zipf's law in two regimes, the second with no last word. Half the time a word is instead a
favourite successor of the one or two before it, so that n-grams recur. Sentences are drawn side by side.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

CORE_WORDS = 10_000
RARE_SHARE = 0.085
TAIL_EXPONENT = 1.72
LONGEST_SENTENCE = 30
SENTENCES_A_BATCH = 50_000
SYLLABLES = [consonant + vowel for consonant in "tnsrhldcmfpgwbv" for vowel in "eaoiu"]


def write_corpus(path: Path, words: int, *, seed: int = 0, line_end: str = "\n") -> None:
    """Two sentences a paragraph. With `line_end=" "`, all of it is one line."""
    with path.open("w", encoding="utf-8") as file:
        for sentences in _sentences(np.random.default_rng(seed)):
            for number, sentence in enumerate(sentences):
                file.write(" ".join(sentence).capitalize() + "." + (line_end if number % 2 else " "))
                words -= len(sentence)
                if words <= 0:
                    return


def _sentences(chance: np.random.Generator) -> Iterator[list[list[str]]]:
    while True:
        ranks = _draw_ranks(chance)
        distinct, which = np.unique(ranks, return_inverse=True)
        rows = np.array(list(map(_spell, distinct.tolist())), object)[which.reshape(ranks.shape)].T.tolist()
        lengths = chance.integers(3, LONGEST_SENTENCE + 1, len(rows)).tolist()
        yield [row[:length] for row, length in zip(rows, lengths, strict=True)]


def _draw_ranks(chance: np.random.Generator) -> np.ndarray:
    """By position, then by sentence."""
    ranks = np.zeros((LONGEST_SENTENCE + 2, SENTENCES_A_BATCH), np.uint64)
    for position in range(2, len(ranks)):
        how, fresh, choice = chance.random((3, SENTENCES_A_BATCH))
        history = ranks[position - 1] + np.where(how < 0.15, (ranks[position - 2] + 1) << 32, 0)
        favourite = _scramble(history * 1009 + (20**choice).astype(np.uint64))
        ranks[position] = _zipf_rank(np.where(how < 0.5, favourite, fresh))
    return ranks[2:]


def _zipf_rank(share: np.ndarray) -> np.ndarray:
    """The rank at which the cumulative frequency passes `share`."""
    core = 2 * (CORE_WORDS / 2) ** np.minimum(1, share / (1 - RARE_SHARE)) - 1
    rare = CORE_WORDS * np.maximum((1 - share) / RARE_SHARE, 1e-9) ** (-1 / (TAIL_EXPONENT - 1))
    return np.where(share < 1 - RARE_SHARE, core, rare).astype(np.uint64)


def _scramble(keys: np.ndarray) -> np.ndarray:
    """A fixed number in [0, 1) for each key."""
    for multiplier in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93):
        keys = (keys ^ keys >> 31) * np.uint64(multiplier)
    return (keys >> 11) / 2**53


def _spell(rank: int) -> str:
    """Rarer words are longer."""
    word = "" if rank < 20 else "nst"[rank % 3]
    while rank:
        rank, syllable = divmod(rank - 1, len(SYLLABLES))
        word = SYLLABLES[syllable] + word
    return word
