from dataclasses import fields
from pathlib import Path

import pytest

import lafz
from lafz.config import read_config
from lafz.errors import LafzError
from lafz.options import ModelOptions, SiteOptions, Source
from tests.corpus.reading import write
from tests.support import generated_text, suggested

TWO_MODELS = """
title = "Our keyboard"
output = "public"
font = "fonts/a.woff2"
order = 4
encoding = "cp1256"

[[models]]
title = "Sindhi"
language = "profiles/mine.toml"
sources = ["wikipedia:sd", { path = "chat/*.csv", weight = 2, column = 3, encoding = "utf-8" }]
block_lists = ["rude.txt"]
size = "1MB"

[[models]]
language = "en"
sources = ["https://example.org/a.txt"]
tune_on = "sample.txt"
order = 2
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_top_level_keys_serve_every_model_and_paths_start_from_the_file(tmp_path, encoding):
    models, site, output = read_config(write(tmp_path / "lafz.toml", TWO_MODELS.encode(encoding)))
    assert (site, output) == (SiteOptions("Our keyboard", tmp_path / "fonts/a.woff2"), tmp_path / "public")
    assert models == [
        ModelOptions(
            (
                Source("wikipedia:sd", encoding="cp1256"),
                Source(str(tmp_path / "chat/*.csv"), 2, "utf-8", "3"),
            ),
            title="Sindhi",
            language=str(tmp_path / "profiles/mine.toml"),
            order=4,
            size="1MB",
            block_lists=(tmp_path / "rude.txt",),
        ),
        ModelOptions(
            (Source("https://example.org/a.txt", encoding="cp1256"),),
            language="en",
            order=2,
            tune_on=str(tmp_path / "sample.txt"),
        ),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('source = ["a"]', "Unknown key 'source'. Did you mean 'sources'?"),
        ('sources = ["a"]\nmin-count = 2', "Did you mean 'min_count'?"),
        ('sources = ["a"]\ncolour = "red"\nzzz = 1', "Unknown key"),
        ('sources = ["a"]\norder = "3"', "order must be a whole number, not '3'"),
        ('sources = ["a"]\norder = true', "order must be a whole number"),
        ('sources = ["a"]\norder = 9', "order must be from 1 to 5"),
        ('sources = "a"', "sources must be a list"),
        ("sources = [{ weight = 1 }]", "needs a path"),
        ('sources = [{ path = "a", weight = -1 }]', "must be above 0"),
        ('[[models]]\nsources = ["a"]\n[[models]]\noutput = "x"', "model 2: .* move it above"),
        ("", "No corpus was given"),
        ("title = no quotes", "line 1"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, message):
    with pytest.raises(LafzError, match=rf"lafz\.toml: .*{message}"):
        read_config(write(tmp_path / "lafz.toml", text))


def test_every_option_is_documented():
    page = (Path(__file__).parents[2] / "docs/configuration.md").read_text("utf-8")
    assert [f.name for f in fields(ModelOptions) + fields(SiteOptions) if f"`{f.name}`" not in page] == []


@pytest.mark.parametrize(("weight", "expected"), [(9, "lunch"), (0.1, "parliament")])
def test_weights_decide_which_source_steers_the_model(tmp_path, weight, expected):
    write(tmp_path / "news.txt", generated_text(3000) + "time for parliament\n" * 300)
    write(tmp_path / "chat.txt", generated_text(300, seed=1) + "time for lunch\n" * 10)
    text = f'output = "site"\nsources = ["news.txt", {{ path = "chat.txt", weight = {weight} }}]'
    lafz.build(write(tmp_path / "lafz.toml", text))
    assert suggested(lafz.load(tmp_path / "site"), "time for ")[0] == expected
