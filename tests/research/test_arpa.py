import gzip
import random
import re
from collections import Counter

import numpy as np
import pytest

import lafz
from lafz.errors import LafzError
from lafz.importing import import_arpa
from lafz.options import SMOOTHINGS, ModelOptions, Source
from lafz.reader.predictor import Predictor
from tests.research.support import FINE, HELD_OUT, TRAINING, exact_site, histories_in, stored_scores
from tests.research.textbook import Arpa
from tests.support import build_text, generated_text, run_lafz, suggested

TINY_TEXT = "one two three four five six\n"

# As SRILM may prune: "a b c" lacks its shorter form "b c", and "c" and "<s> c" have a weight but no n-grams.
LOOSE = """
\\data\\
ngram 1=6
ngram 2=4
ngram 3=2

\\1-grams:
-1.5\t<unk>
-99\t<s>\t-0.4
-0.7\t</s>
-0.5\ta\t-0.3
-0.6\tb\t0.1
-0.8\tc\t-0.25

\\2-grams:
-0.2\t<s> a\t-0.15
-0.3\ta b\t-0.5
-0.9\ta </s>
-0.6\t<s> c\t-0.35

\\3-grams:
-0.1\ta b c
-0.25\t<s> a b

\\end\\
"""


def site_from(folder, arpa, name="model.arpa", **options):
    (folder / name).write_bytes(arpa if isinstance(arpa, bytes) else arpa.encode())
    return lafz.build(folder / name, folder / "imported", **{"size": "full"} | options).path


def exported(site):
    lafz.export(site, arpa=site.parent / "out.arpa")
    return (site.parent / "out.arpa").read_text("utf-8")


def assert_same_scores(site, arpa, histories):
    score = stored_scores(site)
    for history in histories:
        known = tuple(word if (word,) in arpa.probability else "<unk>" for word in history)
        found = [score(known, word) for word in arpa.words]
        np.testing.assert_allclose(found, [arpa.score(known, word) for word in arpa.words], rtol=FINE)


def models_of(site):
    return {file.name: file.read_bytes() for file in (site / "models").rglob("*.bin")}


@pytest.mark.parametrize(
    "options",
    [*({"smoothing": smoothing} for smoothing in SMOOTHINGS), {"order": 1}, {"order": 5}],
    ids=str,
)
def test_an_exported_model_scores_as_the_site_does_and_comes_back_the_same(tmp_path, monkeypatch, options):
    monkeypatch.setattr("lafz.pack.arpa.records._PART_NGRAMS", 1000)
    monkeypatch.setattr("lafz.spool.MEMORY_LIMIT", 20_000)
    site = exact_site(tmp_path, TRAINING, **options)
    text, histories = exported(site), histories_in(HELD_OUT, options.get("order", 3))[::5]
    assert_same_scores(site, Arpa(text), histories)
    imported = site_from(tmp_path, text, tokenized=True)
    assert_same_scores(imported, Arpa(text), histories)
    assert lafz.load(imported).model.header["normalised"] == (options.get("smoothing") != "stupid-backoff")


def test_a_pruned_model_is_exported_with_every_history_and_exact_counts(tmp_path):
    text = generated_text(15_000, end="")
    site = exact_site(tmp_path, text, order=4, size="15KB", min_count=8)
    arpa, model = Arpa(exported(site)), lafz.load(site).model
    assert list(Counter(map(len, arpa.probability)).values()) == arpa.counts
    assert sum(arpa.counts[1:]) > sum(len(row.words) for _, row in model.all_rows())
    for ngram in arpa.probability:
        assert len(ngram) == 1 or {ngram[:-1], ngram[1:]} <= arpa.probability.keys()
        assert "<s>" not in ngram[1:]
        assert "</s>" not in ngram[:-1]
    assert_same_scores(site, arpa, histories_in(text[:300], 4))


def test_words_spelled_like_special_tokens_stay_ordinary_words(tmp_path):
    words = ["<s>", "</s>", "<unk>", "<UNK>", "\\<s>", "<a_number>", "\\end\\"]
    text = exported(exact_site(tmp_path, " ".join(words) + " end\n"))
    assert {"\\<s>", "\\</s>", "\\<unk>", "\\<UNK>", "\\\\<s>", "\\<a_number>"} < set(Arpa(text).words)
    predictor = lafz.load(site_from(tmp_path, text, tokenized=True))
    assert set(words) < set(predictor.vocabulary.words)
    assert suggested(predictor, "<s> </s> <unk> <UNK> \\<s> <a_number> \\end\\ ", 1) == ["end"]


def test_placeholders_and_sentence_ends_survive_a_round_trip(tmp_path):
    site = build_text(tmp_path, "It costs 5 rupees. Mail a@b.org today. The end came.\nThe cat sat.\n")
    before, after = lafz.load(site), lafz.load(site_from(tmp_path, exported(site)))
    for text in ["It costs 90 ", "Mail x@y.org ", "Yes. The "]:
        assert suggested(after, text, 1) == suggested(before, text, 1)


@pytest.mark.parametrize("tokenized", [True, False])
def test_missing_shorter_forms_and_bare_weights_keep_their_scores(tmp_path, tokenized):
    site = site_from(tmp_path, LOOSE, tokenized=tokenized)
    histories = [
        ("<s>",),
        *((old, new) for old in ("<s>", "a", "b", "c") for new in ("a", "b", "c", "<unk>")),
    ]
    assert_same_scores(site, Arpa(LOOSE), histories)
    assert suggested(lafz.load(site), "a b ", 3) == ["c", "a", "b"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("model.arpa.gz", gzip.compress(LOOSE.encode())),
        ("model.lm.gz", gzip.compress(LOOSE.encode())),
        ("model.txt", b"# Made by a toolkit\n" + LOOSE.encode()),
        ("model.arpa", b"\xef\xbb\xbf" + LOOSE.strip().replace("\n", "\r\n").encode()),
        ("model.arpa", LOOSE.encode("utf-16")),
        ("model.arpa", LOOSE.replace("\t", "  ").replace("\n", " \n").replace("=", "=   ").encode()),
    ],
    ids=["gzip", "another name", "a preface", "Windows", "UTF-16", "spaces"],
)
def test_a_file_saved_another_way_gives_the_same_model(tmp_path, name, data):
    assert models_of(site_from(tmp_path, data, name)) == models_of(site_from(tmp_path, LOOSE))


def test_a_model_passes_through_standard_output_and_input(tmp_path):
    text = run_lafz("export", exact_site(tmp_path, "a b c\n"), "--arpa", "-").stdout
    assert "ARPA model" in run_lafz("build", "-", "-o", tmp_path / "piped", stdin=text).stdout
    assert suggested(lafz.load(tmp_path / "piped"), "a b ", 1) == ["c"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "data", "is not an ARPA model"),
        ("ngram 2=4", "ngram 2=four", "line 4: expected `ngram 2=COUNT`"),
        ("ngram 2=4", "ngram 2=5", "promises 5 2-grams, but it lists 4"),
        ("-0.3\ta b", "-0,3\ta b", "line 17: '-0,3' stands where a number should"),
        ("a b\t-0.5", "a b\tnan", "line 17: 'nan' stands where a number should"),
        ("-0.3\ta b", "0.3\ta b", "line 17: 0.3 is above 0"),
        ("a b c", "a b z", "line 22: the word 'z' is not among the 1-grams"),
        ("a b c", "a b", "line 22: a 3-gram is .* but this has 3 fields"),
        ("-0.8\tc", "-0.8\tb", "line 13: the word 'b' is listed twice"),
        ("<s> a b", "a b c", "line 23: this n-gram is already on line 22"),
        ("\\2-grams:", "\\3-grams:", r"line 15: expected \\2-grams:"),
        ("\\end\\", "", "cut short"),
    ],
)
def test_a_fault_is_named_with_its_line_and_nothing_is_written(tmp_path, old, new, message):
    with pytest.raises(LafzError, match=message):
        site_from(tmp_path, LOOSE.replace(old, new))
    assert not (tmp_path / "imported").exists()


def test_lines_are_counted_across_the_batches_of_a_large_file(tmp_path, monkeypatch):
    monkeypatch.setattr("lafz.pack.arpa.parse._BATCH_BYTES", 1)
    monkeypatch.setattr("lafz.corpus.streams.CHUNK_BYTES", 50)
    assert_same_scores(site_from(tmp_path, LOOSE), Arpa(LOOSE), [("a", "b"), ("<s>", "c")])
    with pytest.raises(LafzError, match="line 22:"):
        site_from(tmp_path, LOOSE.replace("a b c", "a b z"))


def test_options_for_training_are_refused(tmp_path):
    with pytest.raises(LafzError, match="--smoothing does not apply"):
        site_from(tmp_path, LOOSE, smoothing="laplace")
    with pytest.raises(LafzError, match="give it alone"):
        lafz.build([tmp_path / "model.arpa"] * 2, tmp_path / "site")


def test_the_order_is_the_files_own_unless_a_lower_one_is_asked_for(tmp_path):
    text = exported(exact_site(tmp_path, TINY_TEXT, order=5))
    assert [lafz.load(site_from(tmp_path, text, order=order)).model.order for order in (None, 3)] == [5, 3]


def test_an_overlong_word_is_dropped_with_its_ngrams(tmp_path):
    site = site_from(tmp_path, re.sub(r"\bc\b", "c" * 65, LOOSE), tokenized=True)
    score = stored_scores(site)
    assert lafz.load(site).vocabulary.words[2:] == ["a", "b"]
    assert score(("a", "b"), "a") == pytest.approx(Arpa(LOOSE).score(("a", "b"), "a"), rel=FINE)
    assert score((), "<unk>") == pytest.approx(10**-1.5 + 10**-0.8, rel=FINE)


def test_a_closed_vocabulary_does_not_make_unknown_words_impossible(tmp_path):
    site = site_from(tmp_path, LOOSE.replace("-1.5\t<unk>\n", "").replace("1=6", "1=5"))
    assert stored_scores(site)((), "<unk>") == pytest.approx(10**-0.8, rel=FINE)


@pytest.mark.filterwarnings("error")
def test_impossible_sums_and_chains_of_never_still_give_a_model(tmp_path):
    text = re.sub(r"\t-?0\.\d+\n", "\t-99\n", LOOSE).replace(
        "-1.5\t<unk>", "-99\t<unk>\n0\t<UNK>\n0\t" + "x" * 70
    )
    predictor = lafz.load(site_from(tmp_path, text.replace("1=6", "1=8"), tokenized=True))
    assert suggested(predictor, "a b ", 1) == ["c"]


def test_a_budget_holds_and_the_common_words_stay(tmp_path):
    source = exact_site(tmp_path, generated_text(15_000, end="") + "puerto rico\n" * 50)
    site = site_from(tmp_path, exported(source), size="12KB")
    assert sum(file.stat().st_size for file in (site / "models").rglob("*.*")) <= 12_000
    assert len(lafz.load(site).vocabulary) < len(lafz.load(source).vocabulary)
    assert suggested(lafz.load(site), "", 3) == suggested(lafz.load(source), "", 3)


def test_long_ngrams_that_were_seen_once_stay_out_of_a_default_site(tmp_path):
    text = TRAINING + "my secret is under there\n" + "we all say this often\n" * 6
    model = lafz.load(site_from(tmp_path, exported(exact_site(tmp_path, text, order=5)), size=None))
    assert model.explain("my secret is under ")["history"] == ["is", "under"]
    assert model.explain("we all say this ")["history"] == ["we", "all", "say", "this"]


PROSE = (
    "The cat sat on the mat. The cat ate the fish, but slowly. We fed the dog, but late.\n"
    "A bird saw the cat in 1990 or so. The cat left with the dog to the park by the river near the town.\n"
)


@pytest.mark.parametrize(
    "text",
    [PROSE, re.sub(r"([.,])", r" \1", PROSE), re.sub(r"\.\s", "\n", PROSE).replace(",", " ,").upper()],
    ids=["cut at spaces", "punctuation apart", "in capitals"],
)
def test_another_toolkits_words_are_fitted_to_ordinary_typing(tmp_path, text):
    predictor = lafz.load(site_from(tmp_path, exported(exact_site(tmp_path, text))))
    assert suggested(predictor, "It rained. Th", 5) == ["the"]
    assert suggested(predictor, "It rained. The ", 1) == ["cat"]
    assert suggested(predictor, "It rained, ", 1) == ["but"]
    assert suggested(predictor, "in 2024 ", 1) == ["or"]
    assert suggested(predictor, "fi", 5) == ["fish"]
    for history in ["", "The ", "the fish ", "the fish, "]:
        assert sum(predictor.scores(history, range(len(predictor.vocabulary)))) == pytest.approx(1, rel=FINE)


@pytest.mark.filterwarnings("error")
def test_a_mangled_file_gives_a_working_model_or_a_clear_error(tmp_path):
    chance, outcomes = random.Random(0), Counter()
    parts = [
        "",
        "\n",
        " ",
        "\\",
        "-inf",
        "-1e400",
        "99",
        "0",
        "-0",
        "<s>",
        "</s>",
        "<unk>",
        "a",
        "A.",
        "\xad",
        ".",
    ]
    for _ in range(300):
        pieces = re.split(r"(\s+)", LOOSE)
        victim = chance.randrange(len(pieces))
        old, new = pieces[victim], chance.choice(parts + pieces)
        everywhere = chance.random() < 0.5
        pieces = [
            new if piece == old and (everywhere or index == victim) else piece
            for index, piece in enumerate(pieces)
        ]
        (tmp_path / "model.arpa").write_text("".join(pieces), "utf-8")
        options = {"tokenized": chance.random() < 0.5, "size": chance.choice(["full", "10KB"])}
        try:
            packed = import_arpa(ModelOptions((Source(str(tmp_path / "model.arpa")),), **options)).packed
        except LafzError:
            outcomes["refused"] += 1
        else:
            outcomes["built"] += 1
            assert Predictor(packed.entry, lambda file, packed=packed: packed.files[file["path"]]).suggest(
                "a b "
            )
    assert min(outcomes["refused"], outcomes["built"]) > 40


def test_the_word_list_has_the_words_that_can_be_suggested_with_their_counts(tmp_path):
    site = exact_site(tmp_path, "سنڌ the , the #tag =SUM(A1) the سنڌ 12 cat\n")
    result = run_lafz("export", site, "--word-list", tmp_path / "words.tsv")
    assert result.returncode == 0
    assert (tmp_path / "words.tsv").read_bytes() == "the\t3\nسنڌ\t2\ncat\t1\n".encode()


def test_an_export_replaces_only_a_file_of_its_own_kind(tmp_path):
    site = exact_site(tmp_path, TINY_TEXT)
    for _ in range(2):
        lafz.export(site, arpa=tmp_path / "model.arpa.gz", word_list=tmp_path / "words.tsv")
    assert gzip.decompress((tmp_path / "model.arpa.gz").read_bytes()).decode() == exported(site)
    for option in ("arpa", "word_list"):
        with pytest.raises(LafzError, match="left alone"):
            lafz.export(site, **{option: tmp_path / "corpus.txt"})
    assert (tmp_path / "corpus.txt").read_text() == TINY_TEXT
