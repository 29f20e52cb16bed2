"""`--marked` text. People mark only some vowels, so a first model fills in what the marks leave open."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lafz.vocalizer.candidates import Candidate, CandidateFinder
from lafz.vocalizer.ezafe import EDGE
from lafz.vocalizer.script import DAMMA, KASRA, SUKUN, VOWEL_MARKS, Word, has_any
from lafz.vocalizer.sounds import DISOBEYED
from lafz.vocalizer.training.alignment import is_pronounceable
from lafz.vocalizer.training.rules import script
from lafz.vocalizer.training.tajik_text import LONGEST_WORD
from lafz.vocalizer.training.text import Text, number_lines
from lafz.vocalizer.words import FOREIGN, WordFinder, stand_ins

_UNMARKED_VOWEL = 30
_VOWEL_ON_BARE_LETTER = 90
_OLDER_CONVENTION = 30


class Sighting(NamedTuple):
    word: Word | str
    """A string stands in for punctuation or a number."""
    in_marked_line: bool


class Heard(NamedTuple):
    candidate: Candidate
    certain: bool
    """Whether the marks gave every short vowel."""


def read_persian(lines: Iterable[str], rules: dict[str, Any]) -> Text[Sighting]:
    finder = WordFinder(script(), rules, lambda _: True)
    text = number_lines((list(_sources(finder, line)) for line in lines), (EDGE, True))
    return Text([Sighting(_parse(source), marked) for source, marked in text.tokens], text.numbers)


def _sources(finder: WordFinder, line: str) -> Iterator[tuple[str, bool]]:
    spans = finder.spans(line)
    marked = sum(map(line.count, VOWEL_MARKS)) >= len(spans)
    end = 0
    for span in spans:
        yield from ((stand_in, True) for stand_in in stand_ins(line[end : span.start]))
        yield line[span.start : span.end], marked
        end = span.end
    yield from ((stand_in, True) for stand_in in stand_ins(line[end:]))


def _parse(source: str) -> Word | str:
    if source.isascii():
        return source
    word = script().parse(source)
    return word if len(word.spelling) <= LONGEST_WORD else FOREIGN


def leaves_waw_open(word: Word) -> bool:
    """Writers mark the و of u and the و of o alike, unless they give it a sukun."""
    places = zip(word.spelling[1:], word.marks, word.marks[1:], strict=False)
    return any(letter == "و" and not (before.replace(DAMMA, "") or own) for letter, before, own in places)


def hear(word: Word, finder: CandidateFinder) -> Heard | None:
    """The reading that a marked word stands for, if any fits."""
    candidates = finder.candidates(word)
    if (plain := _without_long_vowel_marks(word)) != word:
        candidates += [
            other._replace(cost=other.cost + _OLDER_CONVENTION) for other in finder.candidates(plain)
        ]
    best = _likeliest(word, candidates)
    if has_any("".join(word.marks), VOWEL_MARKS) and not (best and best.certain):
        best = _likeliest(word, candidates + finder.candidates(_as_fully_marked(word)))
    return best


def _likeliest(word: Word, candidates: list[Candidate]) -> Heard | None:
    marks = "".join(word.marks)
    # A writer who uses no sukun means a bare letter to have no vowel.
    price = _UNMARKED_VOWEL if SUKUN in marks or not has_any(marks, VOWEL_MARKS) else _VOWEL_ON_BARE_LETTER
    fitting = [
        one for one in candidates if one.cost < DISOBEYED and is_pronounceable(word.spelling, one.sounds)
    ]
    best = min(fitting, key=lambda one: one.cost + price * _unmarked_vowels(word, one), default=None)
    return Heard(best, not _unmarked_vowels(word, best)) if best else None


def _as_fully_marked(word: Word) -> Word:
    """With a sukun on each bare letter, unless a ه or و follows that may stand for its vowel."""
    marks = (
        given + SUKUN * (not has_any(given, VOWEL_MARKS) and after not in "هو")
        for given, after in zip(word.marks, word.spelling[1:] + " ", strict=True)
    )
    return word._replace(marks=tuple(marks))


def _without_long_vowel_marks(word: Word) -> Word:
    """Some writers put damma before the و of u, and kasra before the ی of iy."""
    marks = list(word.marks)
    for index, letter in enumerate(word.spelling[1:]):
        if letter == "و" and SUKUN not in marks[index + 1]:
            marks[index] = marks[index].replace(DAMMA, "")
        before_vowel = marks[index + 1].replace(SUKUN, "") or word.spelling[index + 2 : index + 3] in "اوه"
        if letter == "ی" and before_vowel:
            marks[index] = marks[index].replace(KASRA, "")
    return word._replace(marks=tuple(marks))


def _unmarked_vowels(word: Word, candidate: Candidate) -> int:
    """Nobody is expected to mark the e or o that a silent ه or و after it stands for."""
    following = (*candidate.sounds[1:], None)
    return sum(
        sound.endswith(("a",) if after in ("", "w") else ("a", "e", "o")) and not has_any(given, VOWEL_MARKS)
        for sound, after, given in zip(candidate.sounds, following, word.marks, strict=True)
    )
