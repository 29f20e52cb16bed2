import errno
import itertools
import os
import signal
from pathlib import Path

import orjson
import pytest

from lafz.errors import LafzError
from lafz.options import SiteOptions
from lafz.site import check_output, output, write_site
from lafz.site.output import replace_site
from tests.site.support import FONT, snapshot, stand_in, write

OLD = {"index.html": b"old", "sw.js": b"old", "models/index.json": b"old", "models/a/1.bin": b"old"}
NEW = {"index.html": b"new", "sw.js": b"new", "models/index.json": b"new", "models/b/2.bin": b"new"}
WRITES = [(Path, "write_bytes"), (Path, "replace"), (Path, "mkdir"), (output.shutil, "copy2")]


def fail_once(patch, turn, fault):
    """Run `fault` before the given turn among all the calls that change the disk."""
    turns = itertools.count()
    for owner, name in WRITES:

        def faulty(*arguments, real=getattr(owner, name)):  # noqa: B008
            if next(turns) == turn:
                fault()
            return real(*arguments)

        patch.setattr(owner, name, faulty)


def fill_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_the_same_input_gives_the_same_bytes_whatever_was_there_before(tmp_path):
    write(tmp_path / "rebuilt", "other", title="Other")
    write(tmp_path / "rebuilt", "other", single_file=True)
    write(tmp_path / "rebuilt", "third")
    assert snapshot(write(tmp_path / "rebuilt")) == snapshot(write(tmp_path / "fresh"))


def test_files_that_lafz_did_not_write_stay(tmp_path):
    theirs = {"CNAME": b"a.example", ".git/HEAD": b"ref", "models/en/notes.txt": b"mine", "_headers": b"/*"}
    for name, data in theirs.items():
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_bytes(data)
    write(tmp_path)
    (tmp_path / "404.html").write_bytes(b"edited")
    for options in ({}, {"single_file": True}):
        check_output(tmp_path, SiteOptions(**options))
        write(tmp_path, "two", **options)
        assert snapshot(tmp_path).items() >= (theirs | {"404.html": b"edited"}).items()


@pytest.mark.parametrize("single_file", [False, True])
@pytest.mark.parametrize("was_built", [False, True])
def test_a_page_of_the_owners_stops_the_build_before_and_after_training(tmp_path, was_built, single_file):
    if was_built:
        write(tmp_path, single_file=single_file)
    with (tmp_path / "index.html").open("a") as page:
        page.write("<p>mine")
    before = snapshot(tmp_path)
    with pytest.raises(LafzError, match=r"index\.html .* left alone"):
        check_output(tmp_path, SiteOptions(single_file=single_file))
    with pytest.raises(LafzError, match=r"index\.html .* left alone"):
        write(tmp_path, "two", single_file=single_file)
    assert snapshot(tmp_path) == before


def test_an_edited_file_stays_when_the_site_no_longer_needs_it(tmp_path):
    replace_site(tmp_path, {"extra.js": b"ours"}, {})
    (tmp_path / "extra.js").write_bytes(b"edited")
    replace_site(tmp_path, NEW, {})
    assert (tmp_path / "extra.js").read_bytes() == b"edited"


def test_a_rebuild_mends_a_damaged_model_and_forgives_changed_line_ends(tmp_path):
    whole = snapshot(write(tmp_path))
    next(tmp_path.glob("models/en/core-*")).write_bytes(b"half")
    (tmp_path / "index.html").write_bytes(whole["index.html"].replace(b"\n", b"\r\n"))
    assert snapshot(write(tmp_path)) == whole


def test_a_link_is_not_written_through(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").symlink_to(tmp_path / "elsewhere.html")
    with pytest.raises(LafzError, match="left alone"):
        write(tmp_path / "site")
    assert not (tmp_path / "elsewhere.html").exists()


@pytest.mark.parametrize("name", ["corpus.txt", "corpus.txt/site"])
def test_a_file_is_not_taken_for_a_folder(tmp_path, name):
    (tmp_path / "corpus.txt").write_text("words")
    with pytest.raises(LafzError, match=r"corpus\.txt is a file"):
        check_output(tmp_path / name)


def test_a_ledger_reaches_nothing_outside_its_folder(tmp_path):
    (tmp_path / "precious").write_text("keep")
    site = write(tmp_path / "site")
    ledger = orjson.loads((site / "lafz-site.json").read_bytes())
    ledger["files"]["models/../../precious"] = []
    (site / "lafz-site.json").write_bytes(orjson.dumps(ledger))
    write(site, "two")
    assert (tmp_path / "precious").exists()


@pytest.mark.parametrize(
    ("ledger", "message"), [(b'{"format": 99}', "newer lafz"), (b"{", "damaged"), (b"[]", "damaged")]
)
def test_a_site_that_cannot_be_understood_is_left_alone(tmp_path, ledger, message):
    (tmp_path / "lafz-site.json").write_bytes(ledger)
    with pytest.raises(LafzError, match=message):
        write(tmp_path)
    assert snapshot(tmp_path) == {"lafz-site.json": ledger}


@pytest.mark.parametrize("previous", [OLD, None])
def test_a_disk_that_fills_at_any_step_leaves_all_as_it_was(tmp_path, monkeypatch, previous):
    if previous:
        replace_site(tmp_path / "site", previous, {})
    before = snapshot(tmp_path)
    for turn in itertools.count():
        with monkeypatch.context() as patch:
            fail_once(patch, turn, fill_disk)
            try:
                replace_site(tmp_path / "site", NEW, {})
                break
            except LafzError as error:
                assert "No space left" in str(error)
        assert snapshot(tmp_path) == before
    assert turn > 2 * len(NEW)


def test_ctrl_c_at_any_step_leaves_one_whole_site(tmp_path, monkeypatch):
    replace_site(tmp_path / "old", OLD, {})
    replace_site(tmp_path / "new", NEW, {})
    wholes = [snapshot(tmp_path / "old"), snapshot(tmp_path / "new")]
    outcomes = []
    for turn in itertools.count():
        replace_site(tmp_path / "site", OLD, {})
        with monkeypatch.context() as patch:
            fail_once(patch, turn, lambda: signal.raise_signal(signal.SIGINT))
            try:
                replace_site(tmp_path / "site", NEW, {})
                break
            except KeyboardInterrupt:
                outcomes.append(wholes.index(snapshot(tmp_path / "site")))
    assert set(outcomes) == {0, 1}


def test_a_build_killed_at_any_step_is_cleared_up_by_the_next(tmp_path, monkeypatch):
    site = tmp_path / "site"
    replace_site(site, OLD, {})
    whole = snapshot(site)
    remains = []
    for turn in range(20):
        with monkeypatch.context() as patch:
            copy = tmp_path / f"killed-{turn}"
            fail_once(patch, turn, lambda copy=copy: remains.append(output.shutil.copytree(site, copy)))
            replace_site(site, NEW, {})
        replace_site(site, OLD, {})
    monkeypatch.setattr(output, "_ABANDONED_AFTER_SECONDS", -1)
    assert len(remains) > 2 * len(NEW)
    for folder in remains:
        replace_site(folder, OLD, {})
        assert snapshot(folder) == whole


def test_a_single_file_touches_nothing_beside_it(tmp_path):
    site = snapshot(write(tmp_path))
    for content in ("one", "two"):
        assert write(tmp_path / "keyboard.html", content, single_file=True) == tmp_path / "keyboard.html"
    after = snapshot(tmp_path)
    assert after.pop("keyboard.html")
    assert after == site


def test_a_single_file_site_is_one_file(tmp_path):
    write(tmp_path)
    write(tmp_path, single_file=True)
    assert list(snapshot(tmp_path)) == ["index.html"]


def test_adding_a_model_keeps_the_others_and_the_sites_options(tmp_path):
    (tmp_path / "font.woff2").write_bytes(FONT)
    options = SiteOptions(title="Mine", font=tmp_path / "font.woff2")
    write_site(tmp_path / "at-once", [stand_in(), stand_in("new", "sd")], options)
    write_site(tmp_path / "added", [stand_in(), stand_in("old", "sd")], options)
    (tmp_path / "font.woff2").unlink()
    write_site(tmp_path / "added", [stand_in("new", "sd")], SiteOptions(), keep_others=True)
    assert snapshot(tmp_path / "added") == snapshot(tmp_path / "at-once")


def test_no_model_is_lost_by_adding_to_a_single_file(tmp_path):
    write(tmp_path, single_file=True)
    with pytest.raises(LafzError, match="single-file"):
        write_site(tmp_path, [stand_in(name="sd")], SiteOptions(), keep_others=True)


def test_models_whose_folders_would_clash_on_windows_are_refused(tmp_path):
    with pytest.raises(LafzError, match="Two models are named 'en'"):
        write_site(tmp_path, [stand_in(), stand_in(name="EN")], SiteOptions())


@pytest.mark.parametrize(("content", "message"), [(None, "no font file"), (b"<html>", "not a WOFF2")])
def test_a_bad_font_is_refused_before_training(tmp_path, content, message):
    if content:
        (tmp_path / "font.ttf").write_bytes(content)
    with pytest.raises(LafzError, match=message):
        check_output(tmp_path / "site", SiteOptions(font=tmp_path / "font.ttf"))
