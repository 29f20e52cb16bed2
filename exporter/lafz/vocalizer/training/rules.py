"""The rule files, expanded into the tables that training uses and that travel with a model."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

from lafz.vocalizer import script as marks
from lafz.vocalizer.script import Script

VARIETIES = ("iranian", "tajik")

_PRESENTATION_FORMS = (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD))
_VOWEL_MARKS = {"fatha": marks.FATHA, "kasra": marks.KASRA, "damma": marks.DAMMA}
_TANWINS = {
    "an": marks.FATHATAN,
    "en": marks.KASRATAN,
    "in": marks.KASRATAN,
    "on": marks.DAMMATAN,
    "un": marks.DAMMATAN,
}
_WRITTEN = {"a": marks.FATHA, "e": marks.KASRA, "o": marks.DAMMA, **_TANWINS}


@cache
def rule_file(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


@cache
def script() -> Script:
    return Script(_script_rules())


def travelling_rules() -> dict[str, Any]:
    """All that the readers need, but for what training adds: the ezafe model and the affixes' costs."""
    rules, affixes = rule_file("rules"), rule_file("affixes")
    return {
        **_script_rules(),
        "free_words": rules["free_words"],
        "tied_by_space": affixes["tied_by_space"],
        "tied_by_zwnj": affixes["tied_by_zwnj"],
        **{variety: _variety_rules(variety) for variety in VARIETIES},
    }


@cache
def sound_prices(variety: str) -> dict[str, dict[str, int]]:
    """By merged letter: every sound it may have, with its price."""
    own = rule_file("rules")[variety]
    return {
        letter: {onset + vowel: price for onset, vowel, price in _syllables(variety, letter)}
        | own["whole"].get(letter, {})
        for letter in dict.fromkeys(script().merge(rule_file("rules")["letters"]))
    }


def _syllables(variety: str, letter: str) -> list[tuple[str, str, int]]:
    rules = rule_file("rules")
    consonant = rules["consonants"].get(letter)
    onsets = ({consonant: 0, consonant * 2: 1} if consonant else {}) | rules[variety]["onsets"].get(
        letter, {}
    )
    return [
        (onset, vowel, onset_price + vowel_price)
        for onset, onset_price in onsets.items()
        for vowel, vowel_price in rules[variety]["vowels"].items()
    ]


def _script_rules() -> dict[str, Any]:
    rules = rule_file("rules")
    unpronounceable = rules["unpronounceable"].replace("C", "[^aāeēiīouū]")
    return {"folds": _folds(), "merged": rules["merged"], "unpronounceable": unpronounceable}


def _folds() -> dict[str, str]:
    rules = rule_file("rules")
    folds: dict[str, str] = {letter: letter for letter in rules["letters"]} | rules["folds"]
    for form in map(chr, _PRESENTATION_FORMS):
        letters = unicodedata.normalize("NFKC", form)
        if all(letter in folds for letter in letters):
            folds[form] = "".join(folds[letter] for letter in letters)
    return folds


def _variety_rules(variety: str) -> dict[str, Any]:
    rules, affixes = rule_file("rules"), rule_file("affixes")
    own, column = rules[variety], VARIETIES.index(variety)
    return {
        **{key: own[key] for key in ("orthography", "enclitics", "ezafe", "word_weight")},
        "alphabet": {roman: letter for letter, roman in rules["romanisation"].items() if variety == "tajik"},
        "sounds": {letter: _marks_by_sound(variety, letter) for letter in sound_prices(variety)},
        "prefixes": [
            {"spelling": row[0], "sounds": _sounds(row[1 + column]), "cost": 0} for row in affixes["prefixes"]
        ],
        "suffixes": [_suffix(row, column) | {"restores": "".join(row[4:])} for row in affixes["suffixes"]],
        "joints": [_suffix(row, column) | {"cost": row[4]} for row in affixes["joints"]],
    }


def _sounds(text: str) -> list[str]:
    return [sound.strip("-") for sound in text.split()]


def _suffix(row: list[str], column: int) -> dict[str, Any]:
    link, *own = _sounds(row[2 + column])
    return {"spelling": row[0], "after": row[1], "link": link, "sounds": own, "restores": "", "cost": 0}


def _marks_by_sound(variety: str, letter: str) -> dict[str, list[str]]:
    parts = {onset + vowel: (onset, vowel) for onset, vowel, _ in _syllables(variety, letter)}
    for sound in rule_file("rules")[variety]["whole"].get(letter, {}):
        # The vowel of a whole sound is the letter itself, so no mark spells it, but for alef's tanwin.
        parts[sound] = ("", sound) if sound in _TANWINS else (sound, "")
    return {sound: _marks(variety, letter, *parts[sound]) for sound in sound_prices(variety)[letter]}


def _marks(variety: str, letter: str, onset: str, vowel: str) -> list[str]:
    """The marks that spell a sound, those that it fits, and those that it tolerates."""
    own = rule_file("rules")[variety]
    sound = onset + vowel
    doubled = len(onset) > 1 and onset[-1] == onset[-2]
    unwritten_alef = sound.endswith("ā") and letter not in "اآ"
    spelled = marks.SHADDA * doubled + marks.DAGGER_ALEF * unwritten_alef
    fits = {
        marks.SUKUN: vowel in ("", "ā"),
        marks.HAMZA: "ʾ" in sound or (letter == "ا" and sound != "ā"),
        marks.BEFORE_GAP: not vowel,
        marks.AFTER_GAP: letter not in "اوی" or sound not in ("ā", "u", "ū", "an"),
        marks.NO_GAP: bool(sound),
        marks.INSISTED: vowel in tuple(own["fits"]["kasra"]),
        _TANWINS.get(vowel, ""): True,
        **{mark: vowel in tuple(own["fits"][name]) for name, mark in _VOWEL_MARKS.items()},
    }
    tolerated = [mark for name, mark in _VOWEL_MARKS.items() if vowel in tuple(own["tolerates"][name])]
    return [
        spelled + _WRITTEN.get(vowel, ""),
        spelled + "".join(mark for mark, fitting in fits.items() if fitting),
        "".join(tolerated)
        + own["tolerates_always"]
        + marks.DAGGER_ALEF
        + marks.HAMZA
        + marks.BEFORE_GAP
        + marks.NO_GAP,
    ]
