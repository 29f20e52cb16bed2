import re
import subprocess
import sys

import pytest

import lafz
from lafz.errors import LafzError
from lafz.neural import building
from tests.support import build_text, generated_text, run_lafz


def test_a_network_that_helps_is_shipped_within_the_size(neural):
    mixed, plain = map(
        float, re.search(r"is ([\d.]+) with it and ([\d.]+) without", neural.model.notes[-1]).groups()
    )
    assert mixed < 0.9 * plain
    assert neural.model.packed.entry["neural"]["weight"] > 0.5
    assert (
        sum(path.stat().st_size for path in (neural.site / "models").rglob("*") if path.is_file()) <= 100_000
    )


def test_progress_shows_the_held_out_loss(neural):
    losses = [
        float(found[1]) for stage in neural.stages if (found := re.search(r"held-out loss ([\d.]+)", stage))
    ]
    assert losses[-1] < losses[0]


def test_building_again_trains_nothing_and_gives_the_same_model(neural, tmp_path, monkeypatch):
    monkeypatch.setenv("LAFZ_CACHE", str(neural.cache))
    stages = []
    again = lafz.build(
        neural.corpus, tmp_path / "site", progress=lambda stage, *_: stages.append(stage), **neural.options
    )
    assert not any("Training" in stage for stage in stages)
    assert again.models[0].packed == neural.model.packed


def test_the_mix_is_tuned_against_ngrams_that_never_saw_the_held_out_text(neural, tmp_path, monkeypatch):
    monkeypatch.setenv("LAFZ_CACHE", str(neural.cache))
    sizes, train_ngrams = [], building.train_ngrams

    def watched(corpus, *arguments):
        sizes.append(building.token_count(corpus))
        return train_ngrams(corpus, *arguments)

    monkeypatch.setattr(building, "train_ngrams", watched)
    lafz.build(neural.corpus, tmp_path / "site", **neural.options)
    *tuning, shipped = sizes
    assert tuning
    assert all(0.85 * shipped < size < 0.97 * shipped for size in tuning)


def test_a_network_that_does_not_help_is_left_out_and_costs_the_ngrams_nothing(tmp_path):
    (tmp_path / "corpus.txt").write_text(generated_text(12_000), "utf-8")
    plain = lafz.build(tmp_path / "corpus.txt", tmp_path / "plain", size="5MB").models[0]
    tried = lafz.build(tmp_path / "corpus.txt", tmp_path / "tried", neural=True, neural_minutes=1e-6).models[
        0
    ]
    assert "does not help, and is left out" in tried.notes[-1]
    assert tried.packed == plain.packed


@pytest.mark.parametrize(
    "text", ["One small text. Another one.", generated_text(12_000, end="").replace("\n", " ")], ids=len
)
def test_too_few_sentences_build_without_a_network(tmp_path, text):
    (tmp_path / "corpus.txt").write_text(text, "utf-8")
    model = lafz.build(tmp_path / "corpus.txt", tmp_path / "site", neural=True).models[0]
    assert "left out" in model.notes[-1]
    assert "neural" not in model.packed.entry


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"size": "50KB"}, "least size"), ({"smoothing": "stupid-backoff"}, "no probabilities")],
)
def test_options_that_leave_no_place_for_a_network_are_refused(tmp_path, options, cause):
    with pytest.raises(LafzError, match=cause):
        build_text(tmp_path, "Some text.", neural=True, **options)


def test_a_plain_build_never_imports_torch_and_a_neural_one_says_how_to_get_it(tmp_path):
    (tmp_path / "corpus.txt").write_text("Some text.", "utf-8")
    script = """if True:
        import sys, lafz
        lafz.build("corpus.txt", "site")
        print("torch" in sys.modules)
        sys.modules["torch"] = None
        lafz.build("corpus.txt", "site", neural=True)
    """
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert result.stdout == "False\n"
    assert "LafzError: A neural model needs PyTorch" in result.stderr


def test_the_command_line_serves_the_ngram_part_and_says_so(neural):
    result = run_lafz("predict", neural.site, "the ")
    assert result.stdout.strip()
    assert "n-gram" in result.stderr
