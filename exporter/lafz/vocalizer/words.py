"""A line of text -> its Persian words, with affixes tied on however they were set off."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lafz.vocalizer.script import PIECE, ZWNJ, Script, Word

PAUSE, FOREIGN = ",", "0"
"""What stands in for punctuation, and for numbers and the words of other scripts."""
PAUSE_MARKS = ".,:;!?()[]،؛؟۔…–—"

_MOST_PIECES = 6
_TIE = re.compile(f" ?{ZWNJ}+ ?")
_PAUSE = re.compile(f"[{re.escape(PAUSE_MARKS)}]")
_FOREIGN = re.compile("[0-9A-Za-zÀ-ӿ\u0620-\u06d3\u06f0-\u06ff]")


class Span(NamedTuple):
    start: int
    end: int


def stand_ins(gap: str) -> list[str]:
    """What the text between two words counts as, for their context."""
    foreign, pause = _FOREIGN.search(gap), _PAUSE.search(gap)
    if foreign and pause:
        return [FOREIGN, PAUSE] if foreign.start() < pause.start() else [PAUSE, FOREIGN]
    return [FOREIGN] if foreign else [PAUSE] if pause else []


def is_tie(gap: str) -> bool:
    return bool(_TIE.fullmatch(gap))


class WordFinder:
    def __init__(self, script: Script, rules: dict[str, Any], is_listed: Callable[[str], bool]) -> None:
        self._script = script
        self._is_listed = is_listed
        self._tied_by_space = re.compile(rules["tied_by_space"])
        self._tied_by_zwnj = re.compile(rules["tied_by_zwnj"])
        self.free_words = frozenset(rules["free_words"].split())

    def spans(self, line: str) -> list[Span]:
        spans: list[Span] = []
        pieces: list[Word] = []
        for span, piece in self._pieces(line):
            if 0 < len(pieces) < _MOST_PIECES and self._continues(
                pieces, line[spans[-1].end : span.start], piece
            ):
                spans[-1] = Span(spans[-1].start, span.end)
                pieces.append(piece)
            else:
                spans.append(span)
                pieces = [piece]
        return spans

    def _pieces(self, line: str) -> Iterator[tuple[Span, Word]]:
        for match in PIECE.finditer(line):
            if self._script.is_persian(match[0]):
                yield Span(*match.span()), self._script.parse(match[0])

    def _continues(self, pieces: list[Word], gap: str, piece: Word) -> bool:
        last = pieces[-1]
        pair = f"{last.spelling} {piece.spelling}"
        if last.ezafe:
            return False
        if gap == " ":
            return bool(self._tied_by_space.search(pair))
        if not is_tie(gap):
            return False
        if self._tied_by_zwnj.search(pair):
            return True
        if last.spelling in self.free_words or piece.spelling in self.free_words:
            return False
        return self._is_listed("".join(word.spelling for word in [*pieces, piece]))
