import codecs
import random

import pytest

from lafz.corpus import decoding, read_lines, streams
from lafz.errors import LafzError
from tests.corpus.reading import PROSE, SINDHI, as_text, paragraphs, read, write

MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
}


@pytest.mark.parametrize("encoding", MARKS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_marked_file_reads_as_plain_utf8_does_whatever_encoding_is_named(tmp_path, encoding, end):
    path = write(tmp_path / "a.txt", MARKS[encoding] + end.join(SINDHI).encode(encoding))
    assert paragraphs(path) == paragraphs(path, encoding="cp1252") == SINDHI


def test_characters_and_line_ends_survive_any_chunk_boundary(tmp_path, monkeypatch):
    chance = random.Random(1)
    for _ in range(150):
        lines = ["x" + "".join(chance.choices("aڪ😀 é", k=chance.randint(0, 9))), "", "ڪ"] * 3
        encoding, end = chance.choice(list(MARKS)), chance.choice(["\n", "\r\n", "\r"])
        monkeypatch.setattr(streams, "CHUNK_BYTES", chance.randint(4, 20))
        path = write(tmp_path / "a.txt", MARKS[encoding] + end.join(lines).encode(encoding))
        assert list(read_lines(path)) == lines


def test_a_legacy_encoding_is_refused_with_the_file_the_place_and_the_option(tmp_path):
    path = write(tmp_path / "old.txt", (as_text(PROSE * 3000) + "a café").encode("cp1252"))
    with pytest.raises(LafzError, match=r"old\.txt, line 9001, column 6: .*--encoding"):
        read(path)


def test_a_named_legacy_encoding_is_read(tmp_path):
    assert paragraphs(write(tmp_path / "a.txt", "کتاب من".encode("cp1256")), encoding="cp1256") == ["کتاب من"]


def test_a_fault_in_a_named_encoding_is_placed(tmp_path):
    with pytest.raises(LafzError, match="line 2, column 3: this is not CP1252"):
        read(write(tmp_path / "a.txt", b"caf\xe9\nab\x81"), encoding="cp1252")


def test_utf8_is_never_garbled_by_an_encoding_meant_for_another_file(tmp_path):
    with pytest.raises(LafzError, match="valid UTF-8, and reading it as cp1256 would garble it"):
        read(write(tmp_path / "a.txt", SINDHI[0]), encoding="cp1256")


@pytest.mark.parametrize("name", ["klingon", "zip", "rot13"])
def test_an_unknown_encoding_is_named(tmp_path, name):
    with pytest.raises(LafzError, match=f"'{name}'.* is unknown"):
        read(write(tmp_path / "a.txt", "text"), encoding=name)


def test_utf16_without_a_mark_is_refused_until_it_is_named(tmp_path):
    path = write(tmp_path / "a.txt", SINDHI[0].encode("utf-16-le"))
    with pytest.raises(LafzError, match="--encoding utf-16-le"):
        read(path)
    assert paragraphs(path, encoding="utf-16-le") == SINDHI[:1]


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "is empty"), (b" \r\n\n", "is empty"), (random.Random(0).randbytes(5000), "binary, not text")],
    ids=["empty", "blank", "binary"],
)
def test_a_file_without_text_gets_one_clear_message(tmp_path, content, message):
    with pytest.raises(LafzError, match=rf"a\.txt .*{message}"):
        read(write(tmp_path / "a.txt", content))


def test_a_stray_zero_byte_is_a_space(tmp_path):
    assert paragraphs(write(tmp_path / "a.txt", PROSE[0].replace(" ", "\0", 1))) == PROSE[:1]


def test_a_very_long_line_is_cut_at_sentence_ends_and_loses_nothing(tmp_path):
    line = " ".join(SINDHI * 20_000)
    pieces, _ = read(write(tmp_path / "a.txt", line))
    parts = b"".join(pieces).decode().strip().split("\n")
    assert max(map(len, pieces)) < 5_000_000 < len(line.encode())
    assert "".join(parts) == line
    assert all(part.rstrip().endswith(".") for part in parts)


def test_a_line_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "LONGEST_LINE", 2_000_000)
    with pytest.raises(LafzError, match="a line of more than 2 MB"):
        read(write(tmp_path / "a.txt", "word " * 500_000))
