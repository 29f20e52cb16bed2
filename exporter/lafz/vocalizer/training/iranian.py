"""A Tajik reading -> the Iranian one, and back. The Persian spelling tells a long и or у from a short."""

import re

from lafz.vocalizer.sounds import Sounds
from lafz.vocalizer.training.rules import rule_file, script, sound_prices

_SHORT = str.maketrans("iīēuū", "eeeoo")
_AS_TAJIK = str.maketrans("eow", "iuv")
_LONG = ("ā", "u", "ū")
_AS_VOWEL_YEH = {"i": "i", "ī": "i", "e": "i", "ē": "i", "ia": "iya", "": "y"}


def to_iranian(spelling: str, tajik: Sounds) -> Sounds | None:
    """None where the result is no way to read these letters."""
    if spelling == "و":
        # Tajik writes the -u of speech, which Iranians too read aloud as va.
        return ("va",)
    letters = script().merge(spelling)
    short_o = re.fullmatch(rule_file("tajik")["short_o"], "".join(tajik))
    sounds: list[str] = []
    for index, (letter, sound) in enumerate(zip(letters, tajik, strict=True)):
        before = sounds[-1] if sounds else ""
        if (
            letter == "و"
            and sounds
            and (sound == "ā" or (short_o and sound in ("u", "ū") and before in ("x", "d", "t", "č")))
        ):
            before, sound = before + "o", ""
        elif (letter, sound) == ("و", "v") and before.endswith("a") and _closes_syllable(tajik, index):
            before, sound = before[:-1] + "o", "w"
        elif before.endswith("a") and _raises_a(letters, tajik, index):
            before = before[:-1] + "e"
        else:
            sound = _own_sound(letter, sound, before)
        sounds[-1:] = [before, sound] if sounds else [sound]
    if letters.startswith("نمی") and tajik[:3] == ("na", "m", "e"):
        sounds[0] = "ne"
    return _if_possible("iranian", letters, sounds)


def _closes_syllable(sounds: Sounds, index: int) -> bool:
    return not "".join(sounds[index + 1 :]).startswith(tuple("aāeēiīouū"))


def _raises_a(letters: str, tajik: Sounds, index: int) -> bool:
    """Whether a is e before this letter: in ay, at a silent ه, and where زندگی keeps the vowel of زنده."""
    if letters[index] == "ی":
        return tajik[index] == "y" and _closes_syllable(tajik, index)
    if letters[index] == "ه":
        return not tajik[index] and letters != "نه"
    return index > 2 and letters.startswith(("گی", "گان"), index)


def _own_sound(letter: str, sound: str, before: str) -> str:
    if letter == "ی" and sound in _AS_VOWEL_YEH:
        after_vowel = sound and before.endswith(_LONG)
        return ("ye" if sound == "i" else "yi") if after_vowel else _AS_VOWEL_YEH[sound]
    if letter == "و" and sound in ("u", "ū"):
        return "u"
    if letter == "آ":
        return sound.removeprefix("y")
    onset = re.match("[ie]y+|[uū]v" if letter in "وی" else "", sound)
    start = onset[0] if onset else ""
    glottal = "ʾ" * (letter in "عئ" and not sound.startswith(("ʾ", "y")))
    return glottal + start.replace("e", "i").replace("ū", "u") + sound[len(start) :].translate(_SHORT)


def to_tajik(spelling: str, iranian: Sounds) -> Sounds | None:
    """For the words that no Tajik source has. None where the result is no way to read these letters."""
    letters = script().merge(spelling)
    sounds = [sound.translate(_AS_TAJIK).replace("iyy", "iy") for sound in iranian]
    for index, (letter, sound) in enumerate(zip(letters, iranian, strict=True)):
        if (
            index
            and (letter, sound) in (("ه", ""), ("ی", "y"), ("و", "w"))
            and iranian[index - 1].endswith(("e", "o"))
        ):
            sounds[index - 1] = sounds[index - 1][:-1] + "a"
    if letters.startswith("ع"):
        sounds[0] = sounds[0].removeprefix("ʾ")
    if letters.endswith("ی") and sounds[-1] == "i":
        sounds[-1] = "ī"
    if re.fullmatch("ن?می.+[دمیت]", letters) and "".join(iranian).startswith(("mi", "nemi")):
        prefix = ["na", "m", "e"] if letters[0] == "ن" else ["m", "e"]
        sounds[: len(prefix)] = prefix
    return _if_possible("tajik", letters, sounds)


def _if_possible(variety: str, letters: str, sounds: list[str]) -> Sounds | None:
    prices = sound_prices(variety)
    return (
        tuple(sounds)
        if all(sound in prices[letter] for letter, sound in zip(letters, sounds, strict=True))
        else None
    )


def nearly(sounds: Sounds) -> str:
    """The same for readings that differ as the varieties do without any rule: yak and yek, or a doubling."""
    return re.sub(r"(.)\1", r"\1", "-".join(sounds).replace("e", "a"))
