"""Joining hard-wrapped lines, and leaving alone lines that are each a paragraph, message or verse.

Wrapped text gives itself away twice over: its unfinished lines all reach about the same width, and its
sentences end anywhere but at the ends of those lines.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from lafz.corpus.report import Report

NARROWEST, WIDEST = 30, 160
RAGGEDNESS = 0.8
"""A line is full if the next word would take it past this share of the width."""

_SAMPLE_BYTES = 12_000
_LONGEST_HELD_BACK = 100_000

_SENTENCE_END = re.compile(r"[.!?؟۔।॥։።…][\"'”“’»)\]]*(?!\S)")
_CLOSERS = "\"'”“’»)]"
_PUNCTUATION = tuple(".!?؟۔।॥։።…,،;؛:")
_LIST_ITEM = re.compile(r"[-*•]\s|\d{1,2}[.)]\s")
_BROKEN_WORD = re.compile(r"\b(\w+)-\n(\w+)")


def unwrap(blocks: Iterable[bytes], report: Report) -> Iterator[bytes]:
    """Each block is judged alone, since a corpus is often many files run together."""
    held_back, width = b"", None
    for block, following in pairwise(chain(blocks, [b""])):
        block, held_back = held_back + block, b""
        if width is None or len(block) > _SAMPLE_BYTES:  # A short last block is too little to judge by.
            width = wrapped_width(_sample(block))
        if width is None:
            yield block
            continue
        paragraphs = _group([line.strip() for line in block.decode().split("\n")[:-1]], width)
        if following and sum(map(len, paragraphs[-1])) < _LONGEST_HELD_BACK:
            held_back = "".join(line + "\n" for line in paragraphs.pop()).encode()  # It may go on.
        yield _join(paragraphs, report)


def wrapped_width(lines: list[str]) -> int | None:
    """The width at which the lines were wrapped, or None if they were not."""
    pairs = [(line, after) for line, after in pairwise(lines) if line and after and len(line) <= WIDEST]
    unfinished = [(line, after) for line, after in pairs if not _is_punctuated(line)]
    if len(unfinished) < 2:
        return None
    width = sorted(len(line) for line, _ in unfinished)[len(unfinished) * 9 // 10]
    if width < NARROWEST or sum(_is_full(*pair, width) for pair in unfinished) < 0.7 * len(unfinished):
        return None
    within = [line for line in lines if RAGGEDNESS * len(line) <= width]
    if sum(map(len, within)) < sum(map(len, lines)) / 2:  # Such as a poem quoted in an essay.
        return None
    full = [(line, after) for line, after in pairs if _is_full(line, after, width)]
    punctuated = sum(_is_punctuated(line) for line, _ in full)
    capitals = sum(after[0].isupper() for _, after in full)
    if not full or punctuated > 0.45 * len(full) or capitals > 0.6 * len(full):
        return None
    ends = sum(len(_SENTENCE_END.findall(line)) for line in within)
    ends_at_margin = sum(len(_SENTENCE_END.findall(line.rsplit(maxsplit=1)[-1])) for line, _ in full)
    return width if ends - ends_at_margin >= max(1.5 * ends_at_margin, len(full) / 20) else None


def _sample(block: bytes) -> list[str]:
    """Lines from the middle, clear of a title page and a licence."""
    if len(block) <= _SAMPLE_BYTES:
        return [line.strip() for line in block.decode().split("\n")]
    start = (len(block) - _SAMPLE_BYTES) // 2
    return [line.decode().strip() for line in block[start : start + _SAMPLE_BYTES].split(b"\n")[1:-1]]


def _is_punctuated(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_PUNCTUATION)


def _is_full(line: str, after: str, width: int) -> bool:
    reach = len(line) + 1 + len(after.split(maxsplit=1)[0])
    return RAGGEDNESS * width < reach and RAGGEDNESS * len(line) <= width


def _group(lines: list[str], width: int) -> list[list[str]]:
    paragraphs = [lines[:1]]
    for line, after in pairwise(lines):
        if line and after and _is_full(line, after, width) and not _LIST_ITEM.match(after):
            paragraphs[-1].append(after)
        else:
            paragraphs.append([after])
    return paragraphs


def _join(paragraphs: list[list[str]], report: Report) -> bytes:
    report.joined_lines += sum(len(lines) - 1 for lines in paragraphs)
    texts = ["\n".join(lines) for lines in paragraphs]
    if any("-\n" in text for text in texts):
        words = set(re.findall(r"\w+", " ".join(texts).lower()))
        texts = [_mend_hyphens(text, words) if "-\n" in text else text for text in texts]
    return "".join(text.replace("\n", " ") + "\n" for text in texts).encode()


def _mend_hyphens(text: str, words: set[str]) -> str:
    """`exam-|ple` loses its hyphen if `example` is written elsewhere; `well-|known` keeps it."""

    def mend(broken: re.Match[str]) -> str:
        whole = broken[1] + broken[2]
        return whole if whole.lower() in words else f"{broken[1]}-{broken[2]}"

    return _BROKEN_WORD.sub(mend, text)
