"""Bytes -> blocks of whole lines of valid UTF-8, each line ended by "\\n". No encoding is ever guessed."""

import codecs
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

from lafz.corpus.report import NotText
from lafz.corpus.streams import Stream
from lafz.errors import LafzError

LONGEST_LINE = 256_000_000

# The mark of UTF-32 LE starts with that of UTF-16 LE, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def choose_encoding(stream: Stream, named: str | None) -> str:
    """The byte-order mark's encoding, or else the named one, or else UTF-8."""
    if marked := _marked_encoding(stream.head):
        return marked
    try:
        "a".encode(named or "utf-8")  # Unlike codecs.lookup, this refuses codecs such as "zip".
    except (LookupError, ValueError):
        raise LafzError(
            f"The encoding {named!r} of {stream.origin.name} is unknown. "
            "Give --encoding a name such as utf-8, utf-16-le, cp1252 or cp1256."
        ) from None
    return codecs.lookup(named or "utf-8").name.removesuffix("-sig")


def decode(stream: Stream, named: str | None) -> Iterator[bytes]:
    """The stream's text, in blocks of about a chunk each."""
    name, encoding = stream.origin.name, choose_encoding(stream, named)
    if not encoding.startswith("utf"):
        _refuse_to_garble(stream, encoding)
    chunks = stream.chunks() if encoding == "utf-8" else _transcode(stream.chunks(), encoding)
    line = 1
    for block in _whole_lines(_unix_line_ends(chunks), name):
        if line == 1:
            block = block.removeprefix(codecs.BOM_UTF8)
        if _has_many_zeros(block) or not _is_utf8(block):
            raise _refusal(name, encoding, block, line)
        line += _count_lines(block)
        yield block.replace(b"\0", b" ") if b"\0" in block else block


def read_text(path: Path) -> str:
    """A small file of settings, in UTF-8 or with a byte-order mark."""
    try:
        data = path.read_bytes()
        return data.decode(_marked_encoding(data) or "utf-8").removeprefix("\ufeff")
    except OSError as error:
        raise LafzError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise LafzError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def text_lines(blocks: Iterable[bytes]) -> Iterator[str]:
    """Each line, without its end."""
    for block in blocks:
        yield from block.decode().split("\n")[:-1]


def _marked_encoding(head: bytes) -> str | None:
    return next((encoding for mark, encoding in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), None)


def _transcode(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    """As UTF-8. Undecodable bytes become invalid UTF-8, so that one check finds and places every fault."""
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for chunk in chunks:
            yield decoder.decode(chunk).encode(errors="surrogatepass")
        yield decoder.decode(b"", final=True).encode(errors="surrogatepass")
    except UnicodeDecodeError as error:
        yield error.object[: error.start].decode(encoding, "replace").encode() + b"\xff"
    except UnicodeError:
        yield b"\xff"


def _unix_line_ends(chunks: Iterator[bytes]) -> Iterator[bytes]:
    after_return = False
    for chunk in chunks:
        if after_return:
            chunk = chunk.removeprefix(b"\n")
        after_return = chunk.endswith(b"\r")
        yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk


def _whole_lines(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    unfinished = bytearray()
    for chunk in chunks:
        end = chunk.rfind(b"\n") + 1
        if len(unfinished) + (chunk.find(b"\n") if end else len(chunk)) > LONGEST_LINE:
            raise LafzError(f"{name} has a line of more than {LONGEST_LINE // 10**6} MB, which is the limit.")
        if end:
            block = b"".join((unfinished, memoryview(chunk)[:end]))
            unfinished = bytearray(chunk[end:])
            yield block
        else:
            unfinished += chunk
            if _has_many_zeros(chunk):  # It may go on for long without a line end.
                break
    if unfinished:
        yield b"".join((unfinished, b"\n"))


def _has_many_zeros(data: bytes) -> bool:
    """A stray zero byte is only dirt. Binary files, and UTF-16 without its mark, are full of them."""
    return b"\0" in data and data.count(b"\0") > len(data) / 100


def _is_utf8(block: bytes) -> bool:
    """Arrow checks without decoding, several times faster than `bytes.decode`."""
    import pyarrow

    buffers = [None, pyarrow.py_buffer(struct.pack("qq", 0, len(block))), pyarrow.py_buffer(block)]
    try:
        pyarrow.Array.from_buffers(pyarrow.large_string(), 1, buffers).validate(full=True)
    except pyarrow.ArrowInvalid:
        return False
    return True


def _count_lines(block: bytes) -> int:
    import numpy as np

    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))


def _refuse_to_garble(stream: Stream, encoding: str) -> None:
    """A legacy codec decodes UTF-8 without complaint, into nonsense: one flag could spoil a folder."""
    whole_characters = stream.head.rstrip(bytes(range(0x80, 0x100)))
    if not whole_characters.isascii() and _is_utf8(whole_characters):
        raise LafzError(
            f"{stream.origin.name} is valid UTF-8, and reading it as {encoding} would garble it. "
            "Use --encoding utf-8, or give each source its own encoding in lafz.toml."
        )


def _refusal(name: str, encoding: str, block: bytes, first_line: int) -> LafzError:
    fault = block.find(b"\0")
    if fault >= 0 and first_line == 1:
        remedy = "If it is UTF-16 text, add --encoding utf-16-le or --encoding utf-16-be."
        return NotText(name, "it is binary, not text", remedy)
    try:
        block.decode()
    except UnicodeDecodeError as error:
        fault = error.start
    line = first_line + block.count(b"\n", 0, fault)
    column = len(block[block.rfind(b"\n", 0, fault) + 1 : fault].decode()) + 1
    return LafzError(
        f"{name}, line {line}, column {column}: this is not {encoding.upper()} text. "
        "Name the file's encoding with --encoding: for example cp1252 (Western), cp1256 (Arabic) "
        "or cp1251 (Cyrillic)."
    )
