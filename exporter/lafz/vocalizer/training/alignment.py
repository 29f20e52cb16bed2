"""Shares out a word's sounds among its Persian letters: رفت and raft give ra-f-t."""

from lafz.vocalizer.sounds import Sounds
from lafz.vocalizer.training.rules import script, sound_prices

_LONGEST_SOUND = 4
_FINAL_VOWELS = ("e", "i", "ī", "o", "u", "yi")


class Aligner:
    def __init__(self, variety: str) -> None:
        self._heard_as: dict[str, dict[str, tuple[int, str]]] = {}
        for letter, prices in sound_prices(variety).items():
            heard = {sound: (price, sound) for sound, price in prices.items()}
            for sound, price in prices.items():
                for loose in _loose_forms(letter, sound) if variety == "iranian" else ():
                    heard.setdefault(loose, (price + 2, sound))
            self._heard_as[letter] = heard

    def align(self, spelling: str, spoken: str) -> Sounds | None:
        """The cheapest way, or None where the two cannot be one word."""
        reached: dict[int, tuple[int, Sounds]] = {0: (0, ())}
        for letter in script().merge(spelling):
            heard = self._heard_as[letter]
            before, reached = reached, {}
            for start, (total, sounds) in before.items():
                for end in range(start, min(start + _LONGEST_SOUND, len(spoken)) + 1):
                    if step := heard.get(spoken[start:end]):
                        way = (total + step[0], (*sounds, step[1]))
                        reached[end] = min(way, reached.get(end, way))
        _, sounds = reached.get(len(spoken), (0, ()))
        return sounds if sounds and is_pronounceable(spelling, sounds) else None


def is_pronounceable(spelling: str, sounds: Sounds) -> bool:
    """No word starts with two consonants, piles them up, or has a short vowel on its last letter."""
    if any(
        letter == "ه" and not sound and before.endswith(("ā", "ū", "u"))
        for letter, sound, before in zip(spelling[1:], sounds[1:], sounds, strict=False)
    ):
        return False
    if len(sounds) > 1 and sounds[-1][-1:] in tuple("aeiīou") and sounds[-1] not in _FINAL_VOWELS:
        return False
    return script().has_syllables(sounds)


def _loose_forms(letter: str, sound: str) -> list[str]:
    """Iranian speech merges ق with غ, and drops glottal stops."""
    return [
        sound.replace("ġ", "q"),
        sound.replace("q", "ġ"),
        sound.replace("ʾ", "") if letter in "عئ" else sound,
    ]
