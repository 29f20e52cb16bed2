import bz2
import gzip
import io
import lzma
import sys
import tarfile
import zipfile

import pytest

from lafz.corpus import archives
from lafz.errors import LafzError
from tests.corpus.reading import PROSE, as_text, notes, paragraphs, read, write

COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress}
TEXT = as_text(PROSE).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize("ending", COMPRESSORS)
def test_a_compressed_file_is_read_whatever_its_name_and_however_many_streams_it_has(tmp_path, ending):
    packed = b"".join(COMPRESSORS[ending](line) for line in TEXT.splitlines(keepends=True))
    assert paragraphs(write(tmp_path / f"a.txt.{ending}", packed)) == PROSE
    assert paragraphs(write(tmp_path / "a.txt", packed)) == PROSE


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_scanned_like_a_folder(tmp_path, pack):
    files = {
        "./a/one.txt": PROSE[0].encode(),
        "b.csv.gz": gzip.compress(f'id,text\n1,"{PROSE[1]}"'.encode()),
        "c.png": b"\x89PNG",
        "__MACOSX/._one.txt": b"resource fork",
    }
    path = write(tmp_path / "bundle", pack(files))
    assert paragraphs(path) == PROSE[:2]
    assert "bundle/c.png: it is not a kind of file" in notes(path)


@pytest.mark.parametrize(
    "pack", [*COMPRESSORS.values(), lambda t: zipped({"a": t}), lambda t: tarred({"a": t})]
)
def test_an_archive_that_was_cut_short_is_refused(tmp_path, pack):
    with pytest.raises(LafzError, match=r"cut\.bin could not be unpacked"):
        read(write(tmp_path / "cut.bin", pack(TEXT)[:-60]))


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: zipped({"a.txt": text})])
def test_a_bomb_is_refused_and_a_small_repetitive_file_is_not(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(archives, "FREE_EXPANSION", 3_000_000)
    assert len(paragraphs(write(tmp_path / "small", pack(b"a b\n" * 500_000)), tokenized=True)) == 500_000
    with pytest.raises(LafzError, match="expands to over 3 MB"):
        read(write(tmp_path / "bomb", pack(b"a b\n" * 1_000_000)))


def test_archives_cannot_nest_without_end(tmp_path):
    packed = TEXT
    for _ in range(archives.DEEPEST_NESTING + 1):
        packed = gzip.compress(packed)
    with pytest.raises(LafzError, match="inside 5 archives"):
        read(write(tmp_path / "a.gz", packed))


def test_a_folder_scan_reads_the_text_and_lists_the_rest(tmp_path):
    write(tmp_path / "a.TXT", PROSE[0])
    write(tmp_path / "deep/b.md", PROSE[1])
    write(tmp_path / "deep/wiki_00", PROSE[2])
    skipped = {
        ".notes.txt": "private words",
        "empty.txt": "",
        "photo.jpg": "not text",
        "program": b"\x7fELF\0\0\0\0",
        "package.json": '{"name": "some words here"}',
        "one-file.html": '<!doctype html><meta name="generator" content="lafz"><p>Interface words</p>',
        "site/models/index.json": "{}",
        "site/lafz.js": "",
        ".git/config": "settings",
    }
    for name, content in skipped.items():
        write(tmp_path / name, content)
    write(tmp_path / "site/index.html", "<p>Interface words</p>")
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    assert paragraphs(tmp_path) == PROSE
    assert all(name.split("/")[0] in notes(tmp_path) for name in skipped)
    assert "Interface words" not in paragraphs(tmp_path / "**" / "*")


def test_a_folder_without_text_says_what_it_skipped(tmp_path):
    write(tmp_path / "book.pdf", "%PDF-1.4")
    with pytest.raises(LafzError, match=r"holds no text\. Skipped .*book\.pdf"):
        read(tmp_path)


def test_a_glob_matches_in_order_even_inside_a_folder_with_brackets(tmp_path):
    folder = tmp_path / "texts [old]"
    for name, text in zip(("a.sd", "x/b.sd", "x/y/c.sd"), PROSE, strict=True):
        write(folder / name, text)
    assert paragraphs(folder / "**/*.sd") == PROSE
    assert paragraphs(write(folder / "d[1].txt", "its own name")) == ["its own name"]


@pytest.mark.parametrize(("name", "message"), [("no.txt", "does not exist"), ("*.md", "No file matches")])
def test_a_missing_source_is_named_before_any_is_read(tmp_path, name, message):
    with pytest.raises(LafzError, match=message):
        read(write(tmp_path / "bad.txt", b"\xff"), tmp_path / name)


def test_one_empty_file_among_others_is_only_noted(tmp_path):
    assert "b.txt: it is empty" in notes(write(tmp_path / "a.txt", TEXT), write(tmp_path / "b.txt", ""))


@pytest.mark.parametrize(
    "content", [TEXT, gzip.compress(TEXT), zipped({"a.txt": TEXT})], ids=["", "gz", "zip"]
)
def test_standard_input_is_read(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert paragraphs("-") == PROSE
