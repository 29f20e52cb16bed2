"""Reads Persian text the Iranian way, or the Tajik way."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from lafz.vocalizer.candidates import Candidate, CandidateFinder
from lafz.vocalizer.costs import Costs
from lafz.vocalizer.ezafe import Attributes, EzafeModel
from lafz.vocalizer.letters import LetterModel
from lafz.vocalizer.lexicon import Lexicon
from lafz.vocalizer.script import DAMMA, KASRA, Script, Word, has_any, marked_for_tajik, without_vowels
from lafz.vocalizer.sentence import WordModel
from lafz.vocalizer.sounds import SoundTable
from lafz.vocalizer.words import Span, WordFinder, is_tie, stand_ins
from lafz.vocalizer.writing import Orthography, with_marks

_REMEMBERED_WORDS = 50_000


class Choice(NamedTuple):
    span: Span
    word: Word
    candidate: Candidate


class Variety:
    def __init__(
        self,
        rules: Any,
        name: str,
        entries: dict[str, str],
        letters: Costs,
        words: Costs,
        ezafe: EzafeModel,
        iranian: "Callable[[], Variety] | None" = None,
    ) -> None:
        """Marks follow Iranian speech, so the Tajik variety asks `iranian` what they mean."""
        self._iranian = iranian
        own = rules[name]
        self._script = Script(rules)
        self._table = SoundTable(own["sounds"])
        lexicon = Lexicon(self._script, self._table, entries, own)
        self._words = WordFinder(self._script, rules, lambda spelling: bool(lexicon.listed(spelling)))
        self._finder = CandidateFinder(self._script, self._table, lexicon, LetterModel(self._table, letters))
        self._word_model = WordModel(words, own["word_weight"])
        self._ezafe = ezafe
        self._tied_odds: int = rules["ezafe"]["tied_odds"]
        self._orthography = Orthography(own)
        self._look_up = lru_cache(_REMEMBERED_WORDS)(self._analyse)

    def mark_line(self, line: str) -> str:
        parts, end = [], 0
        for span, word, candidate in self.read(line):
            marked = with_marks(line[span.start : span.end], word, candidate, self._script, self._table)
            parts += [line[end : span.start], marked]
            end = span.end
        return "".join(parts) + line[end:]

    def transcribe_line(self, line: str) -> str:
        choices = self.read(line)
        spoken = [self._orthography.spoken(choice.word, choice.candidate) for choice in choices]
        ends = [0, *(choice.span.end for choice in choices)]
        gaps = [line[end : choice.span.start] for end, choice in zip(ends, choices, strict=False)]
        for index in range(1, len(choices)):
            if gaps[index] == " " or is_tie(gaps[index]):
                compound = gaps[index] != " " and self._compound(choices[index - 1], choices[index])
                gaps[index] = (
                    "" if compound or self._orthography.leans(*spoken[index - 1 : index + 1]) else " "
                )
        parts = []
        for index, gap in enumerate(gaps):
            joined_to = spoken[index - 1] if index and not gap else ""
            parts += [
                gap,
                self._orthography.write(spoken[index], joined_to, gaps[index + 1 : index + 2] == [""]),
            ]
        return "".join(parts) + line[ends[-1] :]

    def read(self, line: str) -> list[Choice]:
        spans = self._words.spans(line)
        candidates: list[list[Candidate]] = []
        context: list[Attributes] = []
        places, words, end = [], [], 0
        for span in [*spans, None]:
            for stand_in in stand_ins(line[end : span.start if span else None]):
                candidates.append([Candidate((), 0, False, stand_in)])
                context.append(self._ezafe.attributes(stand_in))
            if span:
                word, found, attributes = self._look_up(line[span.start : span.end])
                places.append(len(context))
                words.append(word)
                candidates.append(found)
                context.append(attributes)
                end = span.end
        odds = self._ezafe.log_odds(context)
        for place, span, following in zip(places, spans, spans[1:], strict=False):
            odds[place] += self._tied_odds * is_tie(line[span.end : following.start])
        chosen = self._word_model.choose(candidates, odds)
        return [
            Choice(span, word, chosen[place]) for span, word, place in zip(spans, words, places, strict=True)
        ]

    def for_tajik(self, word: Word) -> Word:
        """The word with the marks that its reading in this variety calls for in Tajik."""
        sounds = self._finder.candidates(word)[0].sounds
        is_usual = any(sounds == other.sounds for other in self._finder.candidates(without_vowels(word)))
        return marked_for_tajik(word, sounds, is_usual)

    def _analyse(self, source: str) -> tuple[Word, list[Candidate], Attributes]:
        word = self._script.parse(source)
        if self._iranian and has_any("".join(word.marks), KASRA + DAMMA):
            word = self._iranian().for_tajik(word)
        return word, self._finder.candidates(word), self._ezafe.attributes(self._script.context_key(word))

    def _compound(self, left: Choice, right: Choice) -> bool:
        free = self._words.free_words
        return not (left.candidate.ezafe or left.word.spelling in free or right.word.spelling in free)
