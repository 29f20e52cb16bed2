"""A language as data. The profile travels with the model, so both readers follow the same rules."""

import tomllib
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, get_origin

from lafz.errors import LafzError

_LANGUAGES = Path(__file__).parent / "languages"
_ARABIC_MARKS = [*range(0x64B, 0x660), 0x670, 0x6E1]
_KEY_ROWS = ("rows", "shift_rows", "marks", "beside_space", "qwerty", "shift_qwerty")
_HEBREW_POINTS = [*range(0x5B0, 0x5BE), 0x5BF, 0x5C1, 0x5C2, 0x5C7]


@dataclass(frozen=True)
class Profile:
    """The defaults serve any language that is written with spaces."""

    code: str = "und"
    name: str = ""
    script: str = ""
    direction: str = "ltr"
    letters: str = ""
    ignored: str = "".join(map(chr, _ARABIC_MARKS + _HEBREW_POINTS))
    """Optional marks: kept in a word's spelling, ignored in matching."""
    joiners: str = "'\u200c"
    """Part of a word between two of its letters, and ignored in matching."""
    symbol_words: str = ""
    """Characters that are a word each, even when glued to a letter."""
    sentence_ends: str = ".!?؟۔।॥።։"
    abbreviations: list[str] = field(default_factory=list)
    """Words after which a full stop does not end the sentence."""
    folds: dict[str, str] = field(default_factory=dict)
    """A small letter's form in the search key."""
    lowercase: dict[str, str] = field(default_factory=dict)
    """Capitals whose small letter is not Unicode's default."""
    sound_alike: list[str] = field(default_factory=list)
    keyboard: dict[str, Any] = field(default_factory=dict)
    interface: dict[str, Any] = field(default_factory=dict)

    def as_data(self) -> dict[str, Any]:
        return asdict(self)


def known_languages() -> list[str]:
    return sorted(path.stem for path in _LANGUAGES.glob("*.toml"))


def load_profile(language: str | Path | None) -> Profile:
    """The profile for a code such as "sd" or "en-GB", or in a TOML file; the defaults for any other code."""
    if language is None:
        return Profile()
    if Path(language).suffix == ".toml":
        return _read_profile(Path(language))
    code = str(language).replace("_", "-")
    primary = code.split("-")[0].lower()
    if not (
        code.isascii() and code.replace("-", "").isalnum() and primary.isalpha() and len(primary) in (2, 3)
    ):
        raise LafzError(
            f"The language {code!r} is neither a language code nor a .toml profile. "
            f"lafz has profiles for {', '.join(known_languages())}; any other code gets Unicode defaults."
        )
    if primary in known_languages():
        return _read_profile(_LANGUAGES / f"{primary}.toml")
    return Profile(code=code)


def _read_profile(path: Path) -> Profile:
    try:
        data = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise LafzError(f"The language profile {path} cannot be read: {error}") from error
    kinds: dict[str, Any] = {item.name: get_origin(item.type) or item.type for item in fields(Profile)}
    for key, value in data.items():
        if key not in kinds:
            raise LafzError(f"{path}: unknown key {key!r}. A profile has: {', '.join(kinds)}.")
        if not isinstance(value, kinds[key]):
            wanted = {str: "a string", list: "a list", dict: "a table"}[kinds[key]]
            raise LafzError(f"{path}: {key} must be {wanted}.")
    profile = Profile(**data)
    _check_values(profile, path)
    _check_keyboard(profile.keyboard, path)
    return profile


def _check_values(profile: Profile, path: Path) -> None:
    if profile.direction not in ("ltr", "rtl"):
        raise LafzError(f'{path}: direction must be "ltr" or "rtl".')
    if not all(isinstance(item, str) and item for item in profile.abbreviations + profile.sound_alike):
        raise LafzError(
            f"{path}: abbreviations and sound_alike must be lists of strings, none of them empty."
        )
    for key, words in profile.interface.items():
        if not isinstance(words, str):
            raise LafzError(f"{path}: interface.{key} must be a string.")
    for letter, form in (profile.folds | profile.lowercase).items():
        if len(letter) != 1 or not isinstance(form, str) or (letter + form).split() != [letter + form]:
            raise LafzError(
                f"{path}: cannot map {letter!r} to {form!r}. Map one letter to a string of letters."
            )


def _check_keyboard(keyboard: dict[str, Any], path: Path) -> None:
    for key, value in keyboard.items():
        if key in _KEY_ROWS:
            wanted, strings = "a list of strings", value if isinstance(value, list) and value else [None]
        elif key == "long_press":
            wanted, strings = (
                "a table of strings",
                list(value.values()) if isinstance(value, dict) else [None],
            )
        elif key == "shift_space":
            wanted, strings = "a string", [value]
        else:
            known = ", ".join([*_KEY_ROWS, "long_press", "shift_space"])
            raise LafzError(f"{path}: unknown key keyboard.{key}. A keyboard has: {known}.")
        if not all(isinstance(string, str) for string in strings):
            raise LafzError(f"{path}: keyboard.{key} must be {wanted}.")
