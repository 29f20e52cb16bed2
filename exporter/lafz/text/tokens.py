"""Text -> tokens. Twin: web/engine/tokens.js.

    "Mr. Ali paid $5. Mail a@b.org" -> Mr Ali paid $ <a number> . <sentence break> Mail <an address>

No rule looks across a space, so a corpus is tokenised one distinct chunk at a time, and a query
needs only the last few chunks before the caret.
"""

import re
import unicodedata
from functools import cache, cached_property
from typing import NamedTuple

from lafz.text.profile import Profile
from lafz.text.spelling import normalise

# Each holds a space, so no text can spell one.
UNKNOWN = "<unknown word>"
BREAK = "<sentence break>"
NUMBER = "<a number>"
ADDRESS = "<an address>"
HANDLE = "<a handle>"

UNKNOWN_ID = 0
BREAK_ID = 1
"""Stands between sentences: as a history it is the start of one, as a next word the end of one."""
FIRST_WORD_ID = 2

LONGEST_WORD = 64
_HISTORY_CHUNKS = 5
_TAIL = 400

_LETTER = r"[^\W\d_]"
_BLANK = r"\x00-\x20\x7f-\xa0\u1680\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000"
_CLOSERS = r"\"'”“‘»«)\]"
_LABEL = "[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
_DOMAINS = (
    "com|org|net|edu|gov|mil|info|biz|io|co|ly|tv|fm|app|dev|xyz|pk|uk|ir|tj|ru|de|fr|ca|au|nz|eu|tr|af"
)
_ADDRESS = "|".join(
    [
        rf"(?:[A-Za-z]{{2,10}}+://|[Ww]{{3}}\.)[^{_BLANK}]*[^{_BLANK}.,;:!?،؟۔{_CLOSERS}]",
        r"\w[\w.+'%-]{0,63}+@\w[\w-]{0,62}(?:\.\w[\w-]{0,62}){0,8}",
        rf"(?:{_LABEL}\.){{1,8}}(?:[a-z]{{2,12}}/|(?:{_DOMAINS}|COM|ORG|NET)(?:\.[a-z]{{2}})?(?![A-Za-z0-9]))"
        r"(?:(?:(?<=/)|(?=[/?#]))[!-~]*[A-Za-z0-9/=])?",
    ]
)
_ENDS_A_WORD = ',;!?)"”“،؛؟۔।'
_STANDS_ALONE = ',;:()"”“،؛/-'
_READY_TOKEN = re.compile(r"[^\x00-\x20]+|\n")
_CHUNK_START = re.compile(r" [^\x00-\x20]")
_WORDLIKE = re.compile(rf"(?!<.*>$).*?{_LETTER}")
_PLACEHOLDERS = {"address": ADDRESS, "handle": HANDLE, "number": NUMBER, "line": BREAK, "dots": "..."}


class Query(NamedTuple):
    """What the text before the caret asks for."""

    history: list[str]
    """The last finished tokens, from the sentence's BREAK if that is near."""
    prefix: str
    """The word being typed, or "" for the next word."""

    @property
    def at_start(self) -> bool:
        return self.history == [BREAK]


class Tokenizer:
    """With `tokenized`, a line is one sentence of ready tokens, taken exactly as they are."""

    def __init__(self, profile: Profile, *, tokenized: bool = False) -> None:
        self.tokenized = tokenized
        self._joiners = profile.joiners
        self._symbol_words = profile.symbol_words
        self._sentence_ends = profile.sentence_ends
        self._pattern = _token_pattern(profile)

    def tokens(self, text: str) -> list[str]:
        """Words as they are written, punctuation, placeholders, and a BREAK after each sentence and line."""
        return self._scan(text)[0]

    def pieces(self, text: str) -> list[str]:
        """For tokenising in bulk: the stretches of the text that make tokens, and its control characters."""
        return self._piece_pattern.findall(text if self.tokenized else normalise(text))

    def tokens_of_piece(self, piece: str) -> tuple[str, ...]:
        if piece < " ":
            return (BREAK,) if piece == "\n" else ()
        if self.tokenized or piece.isalpha() or not (match := self._pattern.fullmatch(piece)):
            return (piece,)
        return _tokens_of(match)

    def is_word(self, token: str) -> bool:
        """Whether the token is something to suggest."""
        return token.isalpha() or token in self._symbol_words or bool(_WORDLIKE.match(token))

    def query(self, text: str) -> Query:
        tokens, prefix = self._scan(_tail_of(text))
        if prefix:
            tokens.pop()
        if BREAK in tokens:
            tokens = tokens[-1 - tokens[::-1].index(BREAK) :]
        return Query(tokens, prefix)

    def _scan(self, text: str) -> tuple[list[str], str]:
        """The tokens, and the unfinished word at the end of the text."""
        if self.tokenized:
            tokens = [BREAK if token == "\n" else token for token in _READY_TOKEN.findall(text)]
            return tokens, tokens[-1] if tokens and tokens[-1] != BREAK and text.endswith(tokens[-1]) else ""
        text = normalise(text)
        matches = list(self._pattern.finditer(text))
        last = matches[-1] if matches else None
        unfinished = last[0] if last and last.lastgroup == "word" and last.end() == len(text) else ""
        return [token for match in matches for token in _tokens_of(match)], unfinished

    @cached_property
    def _piece_pattern(self) -> re.Pattern[str]:
        if self.tokenized:
            return re.compile(r"[^\x00-\x20]+|[\x00-\x1f]")
        rules = re.sub(r"\(\?P<\w+>", "(?:", self._pattern.pattern)
        # All but the last alternative only spare the commonest pieces a walk through the rules.
        stops = re.escape("".join(mark for mark in _ENDS_A_WORD if mark not in self._joiners))
        lone = re.escape("".join(mark for mark in _STANDS_ALONE if mark not in self._sentence_ends))
        return re.compile(rf"[\x00-\x1f{lone}]|{_LETTER}++(?=[\x00-\x20{stops}])|{rules}")


def _tokens_of(match: re.Match[str]) -> tuple[str, ...]:
    kind = match.lastgroup or ""
    return (match[0][0], BREAK) if kind == "end" else (_PLACEHOLDERS.get(kind) or match[kind],)


def _tail_of(text: str) -> str:
    """The last few chunks between spaces, behind a line break if the text starts there."""
    tail = text[-_TAIL:] if len(text) > _TAIL else "\n" + text
    tail = tail[max(0, tail.rfind("\n")) :]
    starts = [chunk.start() for chunk in _CHUNK_START.finditer(tail)]
    return tail[starts[-_HISTORY_CHUNKS] :] if len(starts) >= _HISTORY_CHUNKS else tail


def _token_pattern(profile: Profile) -> re.Pattern[str]:
    mark = _combining_mark()
    joiner = _one_of(profile.joiners)
    # In Indic scripts ZWJ shapes a conjunct; elsewhere it stands between the words of a compound.
    letters = rf"{_LETTER}+(?:(?:{mark}|(?<=[\u0900-\u0dff])\u200d|{joiner}(?={_LETTER})){_LETTER}*)*"
    short_forms = "|".join([*map(re.escape, profile.abbreviations), r"(?<!\d)[A-HJ-Za-zА-Ю]"])
    ends = _one_of(profile.sentence_ends)
    return re.compile(
        rf"(?P<address>{_ADDRESS})"
        r"|(?P<handle>@\w+(?:\.\w+)*)"
        r"|(?P<number>\d+(?:[.,:/٫٬-]\d+)*)"
        rf"|(?P<short>{short_forms})\.(?!\.)"
        rf"|(?P<word>{_one_of(profile.symbol_words)}|{letters})(?:{joiner}\Z)?"
        r"|(?P<dots>\.\.+)"
        rf"|(?P<end>{ends}(?:{ends}|[{_CLOSERS}])*)"
        r"|(?P<line>\n)"
        rf"|(?P<mark>(?!{mark})[^{_BLANK}])"
    )


def _one_of(characters: str) -> str:
    return f"[{re.escape(characters)}]" if characters else "(?!)"


@cache
def _combining_mark() -> str:
    """`re` has no such class. It tries ranges past U+FFFF one by one, so those stand behind a guard."""
    basic = _mark_ranges((0x300, 0x3100), (0xA600, 0xAC00), (0xFB00, 0x10000))
    beyond = _mark_ranges((0x10000, 0x13500), (0x16000, 0x17000), (0x1BC00, 0x1EA00))
    return rf"(?:[{basic}]|(?=[\U00010000-\U0010ffff])[{beyond}])"


def _mark_ranges(*blocks: tuple[int, int]) -> str:
    ranges: list[list[int]] = []
    for block in blocks:
        for code in range(*block):
            if unicodedata.category(chr(code))[0] == "M":
                if ranges and ranges[-1][1] == code - 1:
                    ranges[-1][1] = code
                else:
                    ranges.append([code, code])
    return "".join(f"{chr(first)}-{chr(last)}" for first, last in ranges)
