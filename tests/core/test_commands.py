import json
import subprocess
import sys

import pytest

import lafz
from lafz.cli import main
from lafz.errors import LafzError
from lafz.options import parse_size
from tests.support import build_text, generated_text, run_lafz, suggested

TEXT = "I want to go.\nI want to stay.\nI want more.\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_text(tmp_path_factory.mktemp("commands"), TEXT)


def test_a_build_ends_with_a_summary_and_the_next_step(tmp_path):
    (tmp_path / "corpus.txt").write_text(TEXT)
    result = run_lafz("build", "corpus.txt", "-o", "site", "--language", "en", cwd=tmp_path)
    assert result.returncode == 0
    assert "11 words read, a vocabulary of 6" in result.stdout
    assert "lafz serve site" in result.stdout


def test_predict_prints_words_or_json(site, capsys):
    assert main(["predict", str(site), "-k", "2", "I want "]) == 0
    assert capsys.readouterr().out == "to more\n"
    assert main(["predict", str(site), "I want m", "--json"]) == 0
    [answer] = json.loads(capsys.readouterr().out)
    assert answer["word"] == "more"
    assert 0 < answer["score"] < 1


def test_predict_answers_each_line_before_the_next_is_sent(site):
    command = [sys.executable, "-m", "lafz", "predict", site, "-k", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for line, answer in [(b"I want \r\n", b"to"), (b"\n", b"I"), (b"zz\n", b"")]:
            process.stdin.write(line)
            assert process.stdout.readline().strip() == answer


def test_reading_a_model_needs_only_the_standard_library(site):
    code = f"import lafz, sys; lafz.load({str(site)!r}).suggest('I'); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "lafz.reader.search" in modules
    assert not {"numpy", "orjson", "jinja2", "pyarrow"} & set(modules)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (None, [], "corpus.txt"),
        (b"", [], "empty"),
        (bytes(range(256)) * 9, [], "text"),
        (b"123 456 !!!\n", [], "no words"),
        (b"one two\n", ["--min-count", "5"], "--min-count"),
        (b"one two\n", ["--order", "6"], "from 1 to 5"),
        (b"one two\n", ["--size", "big"], "2MB, 500KB or full"),
        (b"one two\n", ["--size", "1KB"], "too small"),
        (b"one two\n", ["--weights", "0.5/0.5"], "--smoothing interpolation"),
        (b"one two\n", ["--on-demand", "--single-file"], "cannot go with"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(tmp_path, capsys, content, options, message):
    if content is not None:
        (tmp_path / "corpus.txt").write_bytes(content)
    assert main(["build", str(tmp_path / "corpus.txt"), "-o", str(tmp_path / "site"), *options]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (tmp_path / "site").exists()


def test_a_wrong_site_or_model_name_is_explained(site, tmp_path):
    with pytest.raises(LafzError, match="not a lafz site"):
        lafz.load(tmp_path)
    with pytest.raises(LafzError, match="no model named 'sd'"):
        lafz.load(site, "sd")


def test_an_unknown_keyword_is_named(tmp_path):
    with pytest.raises(LafzError, match="Unknown option 'langauge'"):
        lafz.build("corpus.txt", tmp_path, langauge="sd")


def test_sizes_are_decimal():
    assert [parse_size(size) for size in ("2MB", "1.5 mb", "500k", "40000", "Full")] == [
        2e6,
        1.5e6,
        5e5,
        4e4,
        None,
    ]


def test_a_weight_lets_a_small_source_steer_a_large_one(tmp_path):
    (tmp_path / "news.txt").write_text("".join(f"{who} see reports\n" for who in "abcdefgh"))
    (tmp_path / "chat.txt").write_text("ok see you\n")
    news, chat = (str(tmp_path / name) for name in ("news.txt", "chat.txt"))
    pooled = lafz.build([news, chat], tmp_path / "pooled").path
    weighted = lafz.build([lafz.Source(news, 1), lafz.Source(chat, 4)], tmp_path / "weighted").path
    assert suggested(lafz.load(pooled), "we see ", 1) == ["reports"]
    assert suggested(lafz.load(weighted), "we see ", 1) == ["you"]


def test_a_source_that_is_also_the_sample_is_not_tuned_on_its_own_training_text(tmp_path):
    (tmp_path / "large.txt").write_text(generated_text(40_000))
    (tmp_path / "small.txt").write_text(generated_text(2000, seed=1))
    sources = [tmp_path / "large.txt", tmp_path / "small.txt"]
    [model] = lafz.build(sources, tmp_path / "site", tune_on=sources[1]).models
    # Both are in one language, so the large source deserves most of the weight.
    assert float(model.notes[-1].split()[-1]) < 0.3
