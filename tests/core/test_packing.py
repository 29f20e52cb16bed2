import json
import random
import shutil
import zlib

import numpy as np
import pytest

import lafz
from lafz.errors import LafzError
from lafz.ngram import count
from lafz.ngram.count import count_ngrams
from lafz.ngram.estimate import estimate_model
from lafz.ngram.kneser_ney import KneserNey
from lafz.pack import binary, rows, shards
from lafz.pack.shards import Packing, pack_model
from lafz.reader import binary as binary_reader
from lafz.reader.index import files_of, find_entry
from lafz.reader.model import NgramModel
from lafz.reader.predictor import Predictor
from lafz.text.profile import Profile
from lafz.text.spelling import Spelling
from lafz.text.tokens import Tokenizer
from lafz.text.vocabulary import WordRules, number_words
from tests.core.textbook import as_blocks, kneser_ney, random_sentences
from tests.support import build_text, generated_text, generated_words

TEXT = generated_text(60_000)


def model_bytes(site):
    return sum(path.stat().st_size for path in (site / "models").rglob("*") if path.is_file())


def stored(site):
    return {history: (row.backoff, row.words, row.costs) for history, row in lafz.load(site).model.all_rows()}


@pytest.mark.parametrize("form", ["binary", "json"])
@pytest.mark.parametrize("order", [1, 2, 5])
def test_the_files_hold_the_textbook_probabilities(form, order, monkeypatch):
    monkeypatch.setattr(count, "PART_TOKENS", 500)
    monkeypatch.setattr(rows, "_SHARD_ENTRIES", 300)
    monkeypatch.setattr(shards, "CORE_BYTES", 600)
    rules = WordRules(Tokenizer(Profile()), Spelling(Profile()))
    vocabulary, _ = number_words(generated_words(38), np.arange(38, 0, -1), rules)
    sentences = random_sentences(0, 400, 40)
    counts = count_ngrams(as_blocks(sentences), 40, order)
    packing = Packing({"name": "test"}, {"profile": Profile().as_data()}, None, 5, form)
    packed = pack_model(estimate_model(counts, KneserNey(counts)), vocabulary, packing)
    model = NgramModel(packed.entry, lambda file: packed.files[file["path"]])
    textbook = kneser_ney(sentences, 40, order)
    assert model.vocabulary.words == vocabulary.words
    assert order == 1 or len(packed.entry["shards"]) > 1
    for history in [(), *(history for history, _ in model.all_rows())][::9]:
        found = [model.probability(model.cost(history, word)) for word in range(40)]
        assert found == pytest.approx([textbook(history, word) for word in range(40)], rel=2e-3)


def test_numbers_of_any_size_survive_the_round_trip():
    chance = random.Random(0)
    for _ in range(100):
        values = [chance.getrandbits(chance.randint(0, 32)) for _ in range(chance.randint(0, 40))]
        data = binary._gzip(binary._numbers(np.array(values, np.int64)))
        assert binary_reader.File(data).numbers() == values


@pytest.mark.parametrize("size", [10_000, 30_000, 45_000, 100_000])
def test_a_model_fills_its_budget_and_never_exceeds_it(tmp_path, size):
    assert 0.9 * size < model_bytes(build_text(tmp_path, TEXT, size=size, language="en")) <= size


def test_the_same_input_gives_the_same_bytes(tmp_path):
    sites = [build_text(tmp_path / name, TEXT, size="80KB") for name in "ab"]
    first, second = (
        {p.relative_to(site): p.read_bytes() for p in site.rglob("*") if p.is_file()} for site in sites
    )
    assert first == second


def test_json_holds_the_same_model_in_more_bytes(tmp_path):
    compact, readable = (
        build_text(tmp_path / form, TEXT, size="80KB", format=form) for form in ("binary", "json")
    )
    assert stored(compact) == stored(readable)
    assert model_bytes(readable) > model_bytes(compact)
    shard = find_entry(readable, "predictor")["shards"][0]
    assert json.loads((readable / "models" / shard["path"]).read_bytes())["rows"][0].keys() == {
        "history",
        "backoff",
        "next",
        "costs",
    }


@pytest.mark.parametrize(("size", "republished"), [("2MB", False), ("full", True)])
def test_long_ngrams_seen_once_are_kept_only_at_full_size(tmp_path, size, republished):
    text = "my secret plan is here\nwe all like green tea\nthey all like green tea\n"
    predictor = lafz.load(build_text(tmp_path, text, order=5, size=size))
    assert predictor.explain("all like green ")["history"] == ["all", "like", "green"]
    assert (len(predictor.explain("my secret plan ")["history"]) > 2) is republished


@pytest.fixture
def copy(sharded_site, tmp_path):
    return shutil.copytree(sharded_site, tmp_path / "site")


@pytest.mark.parametrize(
    ("spoil", "message"), [(lambda p: p.write_bytes(b"<html>"), "damaged"), (lambda p: p.unlink(), "missing")]
)
def test_a_damaged_or_missing_shard_is_named(copy, spoil, message):
    path = copy / "models" / find_entry(copy, "predictor")["shards"][-1]["path"]
    spoil(path)
    with pytest.raises(LafzError, match=f"{path.name} is {message}"):
        lafz.load(copy)


@pytest.mark.parametrize(
    ("index", "message"),
    [
        ('{"format": 2}', "format 2, newer"),
        ('{"format": 1, "mod', "damaged"),
        ("[]", "damaged"),
        ('{"format": 1, "models": []}', "holds no predictor"),
        ('{"format": 1, "models": [{"name": "x", "kind": "predictor"}]}', "damaged"),
    ],
)
def test_a_faulty_index_is_explained(copy, index, message):
    (copy / "models" / "index.json").write_text(index)
    with pytest.raises(LafzError, match=message):
        lafz.load(copy)


def test_a_fuzzed_file_is_read_or_refused_with_a_message(tmp_path):
    site = build_text(tmp_path, generated_text(300))
    entry = find_entry(site, "predictor")
    [file] = files_of(entry)
    original = zlib.decompress((site / "models" / file["path"]).read_bytes(), 31)
    chance = random.Random(0)
    refused = 0
    for _ in range(300):
        data = bytearray(original[: chance.choice([len(original), chance.randrange(1, len(original))])])
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            predictor = Predictor(entry, lambda _, data=data: zlib.compress(data, 1, 31))
            for text in ("", "e", "et ", "ee ta "):
                predictor.suggest(text)
        except LafzError:
            refused += 1
    assert 100 < refused < 300
