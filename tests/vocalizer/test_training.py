import gzip
import random
import subprocess
import sys
from collections import Counter

import pytest

import lafz
from lafz.vocalizer.lexicon import read_entries
from lafz.vocalizer.training import relevance
from lafz.vocalizer.training.alignment import Aligner
from lafz.vocalizer.training.building import read_sources
from lafz.vocalizer.training.entries import pack_entries
from lafz.vocalizer.training.lexicon_files import Lexicons
from lafz.vocalizer.training.spelling import Speller
from lafz.vocalizer.training.tajik_text import read_tajik
from tests.support import build_text, run_lafz, suggested
from tests.vocalizer.support import MARK, MARKED, TAJIK, build_from, plain_words, untidy_text

FEW_LINES = "Ҳазор нафар ба сафар рафтанд.\nСифр адад аст.\n"


def words_of(text):
    return [text.tokens[number] for number in text.numbers[1:-1]]


def test_tajik_text_is_cut_as_persian_writes_it():
    text = read_tajik(["Китоби хубро, ки китобу қалам хуб аст, дар саҳрои саҳро дидааст 5 щи."])
    assert (
        " ".join(words_of(text)) == "kitāb+ xub rā ki kitāb u qalam xub ast , dar sahrā+ sahrā dida ast 0 0 ,"
    )


@pytest.mark.parametrize(
    ("variety", "spelling", "spoken", "sounds"),
    [
        ("iranian", "رفت", "raft", ("ra", "f", "t")),
        ("iranian", "خواهر", "xāhar", ("x", "", "ā", "ha", "r")),
        ("iranian", "غم", "qam", ("ġa", "m")),
        ("tajik", "مدت", "muddat", ("mu", "dda", "t")),
        ("tajik", "خانه", "xāna", ("x", "ā", "na", "")),
        ("tajik", "رفت", "guft", None),
        ("iranian", "راه", "rā", None),
    ],
)
def test_sounds_are_shared_out_among_letters(variety, spelling, spoken, sounds):
    assert Aligner(variety).align(spelling, spoken) == sounds


def test_only_the_iranian_rows_of_wikipron_are_readings():
    lexicons = Lexicons()
    lexicons.add_file("rows", ["غم\tɣ a m", "غم\tʁ ä m", "غم\tq ǽ m", "شیر\tʃ eː ɾ", "сифр\tصفر", "a header"])
    assert lexicons.readings == {"غم": [("ġa", "m")]}
    assert lexicons.spellings_of == {"sifr": ["صفر"]}


def test_any_line_may_stand_in_a_lexicon_or_a_corpus(tmp_path):
    chance = random.Random(1)
    junk = untidy_text(300, 1)
    second = ["æ m", "", "ъ", "ь", "b iː", "ҳа", "\t", "и", "ʔ"]
    lexicon = "".join(f"{word}\t{chance.choice(second)}\n" for word in junk.split() + plain_words(50, 2))
    tajik = "".join(chance.choices("абвгдеёжзийклмнопрстуфхчшъэюяӣӯҳҷқғ      ,.\n", k=4000))
    vocalize = build_from(tmp_path, tajik, marked=junk, lexicon=lexicon)
    assert MARK.sub("", vocalize(junk)) == MARK.sub("", junk)


def test_one_word_of_tajik_makes_a_working_model(tmp_path):
    vocalize = build_from(tmp_path, "рафт")
    assert vocalize("رفت", "latin") == "raft"
    assert MARK.sub("", vocalize("ژاله و گچ")) == "ژاله و گچ"


def test_a_lexicon_corrects_what_tajik_alone_gets_wrong(tmp_path):
    assert build_from(tmp_path, FEW_LINES)("هزار", "latin") == "hazār"
    vocalize = build_from(tmp_path, FEW_LINES, lexicon="هزار\th e z ɒ́ː ɹ\nصفر\tсифр\nسفر\tсафар\n")
    assert [vocalize(word, "latin") for word in ("هزار", "هزارها", "صفر", "سفر")] == [
        "hezār",
        "hezārhā",
        "sefr",
        "safar",
    ]
    assert vocalize("هزار", "tajik") == "ҳазор"


def test_marked_text_teaches_words_and_the_ezafe_to_both_varieties(tmp_path):
    vocalize = build_from(tmp_path, FEW_LINES + "Абр.", marked="پِلَنگِ سَبز خُفت.\nپِلَنگ خُفت.\n" * 30)
    assert vocalize("پلنگ سبز خفت", "latin") == "pelange sabz xoft"
    assert vocalize("پلنگ خفت", "tajik") == "пиланг хуфт"


def test_the_tajik_lines_most_like_the_persian_text_are_kept(monkeypatch):
    monkeypatch.setattr(relevance, "_LEAST_PERSIAN_WORDS", 1)
    monkeypatch.setattr(relevance, "_KEPT_WORDS", 300)
    tajik = read_tajik(["шоҳ лашкар"] * 200 + ["давлат гуфт"] * 200)
    persian = Counter({"دولت": 5, "گفت": 5})
    spelled = Speller(persian, Lexicons()).spell_all(dict.fromkeys(tajik.tokens[1:], 1), 1)
    assert set(words_of(relevance.relevant_lines(tajik, spelled, persian))) == {"davlat", "guft", "."}


def test_a_lexicon_over_its_budget_loses_its_last_entries():
    entries = {word.replace("\u200c", ""): f"#{number}" for number, word in enumerate(plain_words(3000, 3))}
    assert read_entries(gzip.decompress(pack_entries(entries, 10**6)).decode()) == entries
    packed = pack_entries(entries, 2000)
    kept = read_entries(gzip.decompress(packed).decode())
    assert len(packed) <= 2000
    assert kept == dict(list(entries.items())[: len(kept)]) != {}


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"tajik": "Plain English.\n"}, "tajik.txt holds no Tajik text"),
        ({"tajik": "щы ць\n"}, "holds no Tajik words"),
        ({"tajik": FEW_LINES, "marked": FEW_LINES}, "marked.txt holds no Persian text"),
        ({"tajik": FEW_LINES, "lexicon": "کتاب\n"}, "lexicon.tsv is not a lexicon"),
    ],
)
def test_a_file_of_the_wrong_kind_is_named_and_nothing_is_written(tmp_path, texts, message):
    with pytest.raises(lafz.LafzError, match=message):
        build_from(tmp_path, **texts)
    assert not (tmp_path / "site").exists()


def test_the_commands_add_a_vocalizer_to_a_site_and_answer_each_line(tmp_path):
    site = build_text(tmp_path, "the cat sat\n" * 3, language="en")
    assert "holds no vocalizer" in run_lafz("vocalize", site, "رفت").stderr
    (tmp_path / "tajik.txt").write_bytes(FEW_LINES.replace("\n", "\r\n").encode("utf-16"))
    built = run_lafz("build-vocalizer", tmp_path / "tajik.txt", "-o", site, "--credit", "<b>mine</b>")
    assert built.returncode == 0, built.stderr
    assert (
        run_lafz("vocalize", site, "--to", "latin", stdin="رفتند\n\nنفر!\r\n").stdout == "raftand\n\nnafar!\n"
    )
    assert suggested(lafz.load(site), "the ", 1) == ["cat"]
    assert "&lt;b&gt;mine" in (site / "vocalizer.html").read_text("utf-8")


def test_the_same_text_gives_the_same_files_in_every_process(tmp_path, vocalizer_site):
    run_lafz("build-vocalizer", TAJIK, "--marked", MARKED, "-o", tmp_path / "site")
    assert (tmp_path / "site/models/index.json").read_bytes() == (
        vocalizer_site / "models/index.json"
    ).read_bytes()


def test_reading_needs_only_the_standard_library(vocalizer_site):
    program = (
        "import sys, lafz; lafz.load_vocalizer(sys.argv[1]).vocalize('\\u0631\\u0641'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program, vocalizer_site], text=True).split()
    assert "lafz.vocalizer.letters" in modules
    assert not {"numpy", "orjson", "jinja2", "pyarrow"} & set(modules)


def test_a_treebank_gives_its_sentences_and_not_its_columns(tmp_path):
    (tmp_path / "tajik.txt").write_text(FEW_LINES, "utf-8")
    (tmp_path / "bank.conllu").write_text("# text = پلنگ خفت\n1\tخفت\tخسب\tVERB\n\n", "utf-8")
    keys = read_sources([tmp_path / "tajik.txt"], [tmp_path / "bank.conllu"], []).contexts.keys
    assert "پلنگ" in keys
    assert "خسب" not in keys


def test_a_damaged_model_is_refused_as_it_loads(tmp_path):
    build_from(tmp_path, FEW_LINES)
    next((tmp_path / "site/models/vocalizer").glob("tajik-lexicon*")).write_bytes(b"<html>")
    with pytest.raises(lafz.LafzError, match=r"tajik-lexicon.* is damaged"):
        lafz.load_vocalizer(tmp_path / "site")
