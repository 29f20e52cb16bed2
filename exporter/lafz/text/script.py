"""Holding a corpus's script against its language profile."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from lafz.errors import LafzError
from lafz.text.profile import Profile, known_languages, load_profile
from lafz.text.spelling import Spelling

# By the first word of their letters' Unicode names.
_UNSPACED = {
    "Cjk": "Chinese or Japanese",
    "Hiragana": "Japanese",
    "Katakana": "Japanese",
    "Thai": "Thai",
    "Lao": "Lao",
    "Khmer": "Khmer",
    "Myanmar": "Burmese",
    "Tibetan": "Tibetan",
}

_LEAST_SHARE_OF_SCRIPT = 0.15
_MOST_FOREIGN_WORDS = 0.2
_MOST_UNUSED_LETTERS = 0.25
_STRAY_LETTERS = 3
_ENOUGH_WORDS = 200
_WORDS_CHECKED = 2000


def fit_profile(
    profile: Profile, counts: Mapping[str, int], *, chosen: bool, tokenized: bool = False
) -> Profile:
    """The profile to build with, given the corpus's commonest words.

    A chosen language is checked. With none, or one of unknown script, the corpus sets the direction.
    """
    words = dict(Counter(counts).most_common(_WORDS_CHECKED))
    letters: Counter[str] = Counter()
    for word, count in words.items():
        for letter in filter(str.isalpha, word):
            letters[letter] += count
    if not letters:
        return profile
    scripts: Counter[str] = Counter()
    for letter, count in letters.items():
        scripts[_script_of(letter)] += count
    if not tokenized:
        _refuse_unspaced(scripts)
    if chosen:
        _check_script(profile, scripts)
        seen = "".join(letters)
        lacking, unused = _against_alphabet(profile, seen)
        _check_letters(profile, words, lacking)
        _check_unused_letters(profile, seen, unused)
    if chosen and profile.script:
        return profile
    script = scripts.most_common(1)[0][0]
    commonest = next(letter for letter, _ in letters.most_common() if _script_of(letter) == script)
    right_to_left = unicodedata.bidirectional(commonest) in ("R", "AL")
    return replace(profile, script=script, direction="rtl" if right_to_left else profile.direction)


@cache
def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "Unknown").split()[0].partition("-")[0].title()


def _refuse_unspaced(scripts: Counter[str]) -> None:
    unspaced = Counter({script: count for script, count in scripts.items() if script in _UNSPACED})
    if unspaced.total() > scripts.total() / 2:
        script = "Hiragana" if "Hiragana" in unspaced else unspaced.most_common(1)[0][0]
        raise LafzError(
            f"The corpus is in {_UNSPACED[script]} script, which is written without spaces between words, "
            "and lafz finds words by their spaces. Split the text into words with a segmenter first, "
            "then build with --tokenized."
        )


def _check_script(profile: Profile, scripts: Counter[str]) -> None:
    if profile.script and scripts[profile.script] < _LEAST_SHARE_OF_SCRIPT * scripts.total():
        found, count = scripts.most_common(1)[0]
        raise _mismatch(
            profile,
            f"{count / scripts.total():.0%} of its letters are in {found} script, "
            f"and the language is written in {profile.script} script",
        )


def _check_letters(profile: Profile, words: Mapping[str, int], lacking: list[str]) -> None:
    """Tells apart languages that share a script, such as Sindhi and Urdu."""
    if not profile.letters or sum(words.values()) < _ENOUGH_WORDS:
        return
    fold = Spelling(profile).fold
    foreign: Counter[str] = Counter()
    foreign_words = 0
    for word, count in words.items():
        strangers = [letter for letter in fold(word) if letter in lacking]
        foreign.update(dict.fromkeys(strangers, count))
        foreign_words += count if strangers else 0
    share = foreign_words / sum(words.values())
    if share > _MOST_FOREIGN_WORDS:
        examples = " ".join(letter for letter, _ in foreign.most_common(5))
        raise _mismatch(
            profile, f"{share:.0%} of its words hold letters that the language lacks ({examples})"
        )


def _check_unused_letters(profile: Profile, seen: str, unused: list[str]) -> None:
    """Persian has no letter that Sindhi lacks, but it uses its own alphabet, and only part of Sindhi's."""
    if len(unused) <= _MOST_UNUSED_LETTERS * len(profile.letters):
        return
    for other in map(load_profile, known_languages()):
        strangers, missing = _against_alphabet(other, seen)
        if other.script == profile.script and len(strangers) + len(missing) <= _STRAY_LETTERS:
            evidence = f"it never uses {' '.join(unused[:5])}, and its alphabet is that of {other.code}"
            raise _mismatch(profile, evidence)


def _against_alphabet(profile: Profile, seen: str) -> tuple[list[str], list[str]]:
    """The letters of the language's script that its alphabet lacks, and those of its own that are missing."""
    fold = Spelling(profile).fold
    used, alphabet = (dict.fromkeys(filter(str.isalpha, fold(text))) for text in (seen, profile.letters))
    strangers = [letter for letter in used.keys() - alphabet if _script_of(letter) == profile.script]
    return strangers, [letter for letter in alphabet if letter not in used]


def _mismatch(profile: Profile, evidence: str) -> LafzError:
    return LafzError(
        f"The corpus does not match --language {profile.code} ({profile.name}): {evidence}. "
        "Choose another language or leave the option out. If the language is right, check --encoding."
    )
