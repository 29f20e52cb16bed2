"""Words that a model counts but never volunteers."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from lafz.corpus.decoding import read_text
from lafz.errors import LafzError
from lafz.text.profile import Profile

BUILT_IN = Path(__file__).with_name("blocklists")


def blocked_words(profile: Profile, files: Sequence[Path]) -> list[str]:
    """The language's own list, then the builder's. In an entry `*` stands for any letters.

    `!word` takes back the earlier entries that would block it.
    """
    words: dict[str, str] = {}
    for path in (*_built_in(profile), *files):
        for entry in _entries(path):
            if entry.startswith("!"):
                words = {
                    key: kept for key, kept in words.items() if not fnmatchcase(entry[1:].casefold(), key)
                }
            else:
                words[entry.casefold()] = entry
    return sorted(words.values())


def _built_in(profile: Profile) -> list[Path]:
    """With no language chosen the text may well be English, so that list applies, less what und.txt frees."""
    languages = ["en", "und"] if profile.code == "und" else [profile.code.partition("-")[0]]
    return [path for language in languages for path in BUILT_IN.iterdir() if path.stem == language]


def _entries(path: Path) -> list[str]:
    entries = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        for entry in line.partition("#")[0].replace("،", ",").split(","):
            if len(entry.split()) > 1:
                raise LafzError(
                    f"{path}, line {number}: {entry.strip()!r} is a phrase, and only single words can be "
                    "blocked. Put each word on its own line, or commas between them."
                )
            entries += entry.split()
    return entries
