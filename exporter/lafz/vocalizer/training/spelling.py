"""How each Tajik word is spelled in Persian letters: as the Iranian evidence has it, or else by rule."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from lafz.vocalizer.sounds import Sounds
from lafz.vocalizer.training.alignment import Aligner
from lafz.vocalizer.training.iranian import to_iranian
from lafz.vocalizer.training.lexicon_files import Lexicons
from lafz.vocalizer.training.rules import rule_file, script

_VOWELS = "aāeēiīuū"
_MOST_VARIANTS = 48
_MOST_SPELLINGS = 4
_LEAST_SHARE = 0.04
_SHORTEST_STEM = 4
_ATTESTED = 10
_CONFIRMED = 200
"""How much likelier a spelling is once a lexicon, or the spelling of its stem, bears it out."""


class Spelled(NamedTuple):
    spelling: str
    sounds: Sounds
    share: float
    """Of the word's sightings."""


class Speller:
    def __init__(self, persian_counts: Mapping[str, float], lexicons: Lexicons) -> None:
        self._counts = persian_counts
        self._lexicons = lexicons
        self._aligner = Aligner("tajik")
        self._attested: dict[str, list[str]] = defaultdict(list)
        for spelling in persian_counts:
            self._attested[script().merge(spelling)].append(spelling)
        self._stems: dict[str, str] = {}
        rules = rule_file("tajik")["spellings"] + _consonant_rules()
        classes = str.maketrans({"V": f"[{_VOWELS}]", "C": f"[^{_VOWELS}]"})
        self._pattern = re.compile("|".join(f"({pattern.translate(classes)})" for pattern, _ in rules))
        self._odds: list[dict[str, int]] = [odds for _, odds in rules]

    def spell_all(self, counts: Mapping[str, float], least_unattested: int) -> dict[str, list[Spelled]]:
        """Short words go first, so that a stem's spelling is known before its inflections need it."""
        spelled = {}
        for word in sorted(counts, key=len):
            variants = self._variants(word)
            odds = self._attested_odds(word, variants)
            # An unlikely spelling that happens to be some Persian word is probably another word.
            belief = min(1, _ATTESTED * sum(odds.values()))
            found = [
                one._replace(share=one.share * belief)
                for one in self._aligned(word, self._rivals(word, odds))
            ]
            if found:
                self._stems[word.rstrip("aī")] = script().merge(found[0].spelling)[:-1]
            elif counts[word] >= least_unattested:
                found = self._aligned(word, self._guessed_odds(word, variants))
            if found:
                spelled[word] = found
        return spelled

    def _variants(self, word: str) -> list[tuple[str, float]]:
        variants = [("", 1.0)]
        for match in self._pattern.finditer(word):
            odds = self._odds[(match.lastindex or 0) - 1]
            variants = [
                (start + more, so_far * odd) for start, so_far in variants for more, odd in odds.items()
            ]
            if len(variants) > _MOST_VARIANTS:
                variants = sorted(variants, key=lambda variant: -variant[1])[:_MOST_VARIANTS]
        total = sum(odds for _, odds in variants)
        return [(spelling, odds / total) for spelling, odds in variants]

    def _attested_odds(self, word: str, variants: list[tuple[str, float]]) -> dict[str, float]:
        odds = {spelling: prior for merged, prior in variants for spelling in self._attested.get(merged, ())}
        for spelling in self._lexicons.spellings_of.get(word, ()):
            odds[spelling] = _CONFIRMED * max(odds.get(spelling, 0), _LEAST_SHARE)
        return odds

    def _rivals(self, word: str, odds: dict[str, float]) -> dict[str, float]:
        if len(odds) < 2:
            return odds
        return {key: odds[key] * self._counts[key] ** 0.5 * self._agreement(word, key) for key in odds}

    def _agreement(self, word: str, spelling: str) -> int:
        readings = self._lexicons.readings.get(spelling)
        sounds = readings and self._aligner.align(spelling, word)
        return _CONFIRMED if readings and sounds and to_iranian(spelling, sounds) in readings else 1

    def _guessed_odds(self, word: str, variants: list[tuple[str, float]]) -> dict[str, float]:
        stems = (self._stems.get(word[:length]) for length in range(len(word), _SHORTEST_STEM - 1, -1))
        stem = next(filter(None, stems), "")
        return {
            spelling: odds * (_CONFIRMED if spelling.startswith(stem) else 1) for spelling, odds in variants
        }

    def _aligned(self, word: str, odds: dict[str, float]) -> list[Spelled]:
        least = _LEAST_SHARE * sum(odds.values())
        likeliest = sorted(
            (spelling for spelling in odds if odds[spelling] >= least), key=lambda key: -odds[key]
        )
        aligned = [
            (spelling, self._aligner.align(spelling, word)) for spelling in likeliest[:_MOST_SPELLINGS]
        ]
        total = sum(odds[spelling] for spelling, sounds in aligned if sounds)
        return [Spelled(spelling, sounds, odds[spelling] / total) for spelling, sounds in aligned if sounds]


def _consonant_rules() -> list[tuple[str, dict[str, int]]]:
    return [(f"{sound}{{1,2}}", {letter: 1}) for letter, sound in rule_file("rules")["consonants"].items()]
