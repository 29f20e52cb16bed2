"""Tajik and Persian text as one run of Persian spellings, each with what is known of its ezafe."""

from dataclasses import dataclass

import numpy as np

from lafz.arrays import Flags, Ints
from lafz.vocalizer.ezafe import EDGE
from lafz.vocalizer.lexicon import ending
from lafz.vocalizer.script import ZWNJ, Word
from lafz.vocalizer.sentence import EZAFE_TOKEN
from lafz.vocalizer.training.marked import Heard, Sighting
from lafz.vocalizer.training.rules import script
from lafz.vocalizer.training.spelling import Spelled
from lafz.vocalizer.training.tajik_text import STAND_INS
from lafz.vocalizer.training.text import Text
from lafz.vocalizer.words import FOREIGN, PAUSE

UNKNOWN = -1
_LEAST_HAMZA_SHARE = 0.05
_UNPUNCTUATED_SHARE = 0.3
"""Of Tajik lines, which lose their punctuation, since much Persian is typed without."""


@dataclass(frozen=True)
class Contexts:
    keys: list[str]
    """The first is EDGE."""
    words: Ints
    """The text, as places in `keys`."""
    ezafe: Ints
    """By word of the text: 1, 0 or UNKNOWN."""
    is_persian: Flags
    """By word of the text."""
    is_marked: Flags


def gather_contexts(
    tajik: Text[str], spelled: dict[str, list[Spelled]], persian: Text[Sighting], heard: dict[Word, Heard]
) -> Contexts:
    places = {EDGE: 0}
    tajik_words, tajik_ezafe = _respell(tajik, spelled, places)
    keys = [word if isinstance(word, str) else script().context_key(word) for word, _ in persian.tokens]
    persian_words = np.array([places.setdefault(key, len(places)) for key in keys])[persian.numbers]
    writes_hamza = _writes_hamza(persian)
    labels = [_persian_ezafe(sighting, heard, writes_hamza) for sighting in persian.tokens]
    persian_ezafe = np.array(labels)[persian.numbers]
    is_marked = np.array([sighting.in_marked_line for sighting in persian.tokens])[persian.numbers]
    words = np.concatenate([tajik_words, persian_words]).astype(np.int32)
    ezafe = np.concatenate([tajik_ezafe, persian_ezafe]).astype(np.int8)
    is_persian = np.arange(len(words)) >= len(tajik_words)
    return Contexts(
        list(places), words, ezafe, is_persian, np.append(np.zeros(len(tajik_words), bool), is_marked)
    )


def _respell(
    tajik: Text[str], spelled: dict[str, list[Spelled]], places: dict[str, int]
) -> tuple[Ints, Ints]:
    """Each sighting draws one of its word's spellings, so that all the likely ones are learned."""
    choices: list[int] = []
    bounds: list[float] = []
    ezafe = []
    for number, token in enumerate(tajik.tokens):
        word = token.removesuffix(EZAFE_TOKEN)
        shares = [(_key(spelling, word != token), spelling.share) for spelling in spelled.get(word, ())]
        bound = float(number)
        for key, share in shares or [(word if word in STAND_INS else FOREIGN, 1.0)]:
            choices.append(places.setdefault(key, len(places)))
            bounds.append(bound)
            bound += share
        ezafe.append(int(word != token) if shares else UNKNOWN)
    random = np.random.default_rng(0)
    line = tajik.line_numbers()
    unpunctuated = (random.random(int(line[-1]) + 1) < _UNPUNCTUATED_SHARE)[line]
    is_pause = np.array([token == PAUSE for token in tajik.tokens])[tajik.numbers]
    # A word list's lines, and the ends of lines that were cut short, say nothing of context.
    alone = np.bincount(line)[line] == 2
    numbers = tajik.numbers[~(unpunctuated & is_pause | alone)]
    drawn = np.searchsorted(bounds, numbers + random.random(len(numbers)), side="right") - 1
    labels = np.array(ezafe)[numbers]
    labels[:-1][(numbers[1:] == 0) & (labels[:-1] == 1)] = UNKNOWN
    return np.array(choices)[drawn], labels


def _key(spelled: Spelled, ezafe: bool) -> str:
    key = script().merge(spelled.spelling)
    if key.endswith("های") and not spelled.sounds[-3]:
        return key[:-2] + ZWNJ + key[-2:]
    return key + "ی" * (ezafe and key[-1] in "او" and ending(key, spelled.sounds) == "V")


def _writes_hamza(persian: Text[Sighting]) -> bool:
    """Whether the unmarked lines write the ezafe of خانهٔ, so that its absence means something."""
    counts = [0, 0]
    for (word, in_marked_line), count in zip(persian.tokens, persian.counts(), strict=True):
        if isinstance(word, Word) and not in_marked_line and word.spelling.endswith("ه"):
            counts[bool(word.ezafe)] += count
    return counts[True] > _LEAST_HAMZA_SHARE * sum(counts)


def _persian_ezafe(sighting: Sighting, heard: dict[Word, Heard], writes_hamza: bool) -> int:
    word = sighting.word
    if isinstance(word, str):
        return UNKNOWN
    if sighting.in_marked_line:
        return int(heard[word].candidate.ezafe if word in heard else bool(word.ezafe))
    if word.ezafe or script().context_key(word).endswith("های"):
        return 1
    # After a consonant the ه is silent, so an ezafe would have shown.
    silent_heh = word.spelling.endswith("ه") and word.spelling[-2:-1] not in "او"
    return 0 if word.spelling.endswith("ا") or (silent_heh and writes_hamza) else UNKNOWN
