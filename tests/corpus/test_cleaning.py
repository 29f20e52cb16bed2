import random
import textwrap

import pytest

import lafz
from lafz.corpus import CorpusReader, Report, streams
from lafz.corpus.repeats import RepeatFilter
from lafz.options import ModelOptions, Source
from tests.corpus.reading import PROSE, SINDHI, as_text, notes, paragraphs, write
from tests.support import build_text, generated_text, suggested

ORDINARY = [line for line in generated_text(6000).splitlines() if line.count(" ") > 4]
NOTICE = "Subscribe to our newsletter and never miss a story from your region again."
VERSE = [
    "The lamps are lit along the harbour wall,",
    "And boats come home before the evening tide;",
    "The nets are hung, the gulls have ceased to call,",
    "And all the doors stand open, warm and wide.",
]
MESSAGES = [
    "just got home. so tired after that long shift at work",
    "are you coming tonight? bring the charger if you can",
    "lol no",
    "ok see you there",
    "i think the bus is late again, been waiting for twenty minutes in the rain now",
    "happy birthday!! hope it is a good one",
]


def wrapped(texts, width, between="\n\n"):
    return between.join(textwrap.fill(text, width) for text in texts)


@pytest.mark.parametrize("texts", [PROSE, SINDHI * 2], ids=["English", "Sindhi"])
@pytest.mark.parametrize("width", [40, 60, 72])
def test_hard_wrapped_paragraphs_are_joined(tmp_path, texts, width):
    path = write(tmp_path / "a.txt", wrapped(texts, width))
    assert paragraphs(path) == texts
    assert "hard-wrapped lines" in notes(path)


def test_wrapped_text_without_blank_lines_breaks_only_at_sentence_ends(tmp_path):
    found = paragraphs(write(tmp_path / "a.txt", wrapped(PROSE, 50, "\n")))
    assert " ".join(found) == " ".join(PROSE)
    assert all(paragraph.endswith(".") for paragraph in found)


def test_a_wrapped_paragraph_is_joined_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "CHUNK_BYTES", 3000)
    texts = [" ".join(ORDINARY[start : start + 9]) for start in range(0, 300, 9)]
    assert paragraphs(write(tmp_path / "a.txt", wrapped(texts, 70))) == texts


def test_a_broken_word_loses_its_hyphen_only_if_it_is_written_whole_elsewhere(tmp_path):
    text = (
        wrapped(PROSE, 60)
        + "\n\n"
        + as_text(
            [
                "In the autumn they all came back again to gather in the har-",
                "vest and to sit and listen for an evening to the very well-",
                "known songs.",
            ]
        )
    )
    assert "the harvest and" in (last := paragraphs(write(tmp_path / "a.txt", text))[-1])
    assert last.endswith("well-known songs.")


@pytest.mark.parametrize(
    "lines",
    [
        VERSE * 10,
        [line.lower().rstrip(",;.") for line in VERSE] * 10,
        MESSAGES * 10,
        ORDINARY,
        [line.rstrip(".") for line in ORDINARY if 45 < len(line) < 52],
        [*PROSE, *(line.lower().rstrip(",;.") for line in VERSE), *PROSE],
    ],
    ids=["verse", "bare verse", "messages", "sentences", "even sentences", "a poem in prose"],
)
def test_lines_that_stand_alone_are_not_joined(tmp_path, lines):
    assert paragraphs(write(tmp_path / "a.txt", as_text(lines)), keep_repeats=True) == lines


def test_a_repeated_paragraph_counts_once_and_a_common_phrase_every_time(tmp_path):
    path = write(
        tmp_path / "a.txt", as_text(f"{line}\n{NOTICE}\nthank you so much" for line in ORDINARY[:50])
    )
    found = paragraphs(path)
    assert (found.count(NOTICE), found.count("thank you so much"), len(found)) == (1, 50, 101)
    assert "Dropped 49 repeated paragraphs" in notes(path)
    assert paragraphs(path, keep_repeats=True).count(NOTICE) == 50


def test_a_few_phrases_said_in_turn_keep_their_weight(tmp_path):
    lines = [*ORDINARY, *["hello", "how are you", "thank you", "see you soon", "good night"] * 40]
    assert paragraphs(write(tmp_path / "a.txt", as_text(lines))) == lines


def test_menus_and_notices_are_dropped_across_files_and_sources(tmp_path):
    furniture = ["Home", "World news", "Sport", "Log in", "{}", "News | About us", "© 2024 The Paper"]
    files = [
        write(tmp_path / f"{n}.txt", as_text(furniture).format(as_text(ORDINARY[n::9]))) for n in range(9)
    ]
    for found in (paragraphs(tmp_path), paragraphs(*files)):
        assert [found.count(line) for line in furniture if line != "{}"] == [1] * 6


def test_a_weighted_source_keeps_text_that_another_source_has_too(tmp_path):
    path = str(write(tmp_path / "a.txt", as_text(ORDINARY)))
    sources = (Source(path), Source(path, weight=2))
    reader = CorpusReader(ModelOptions(sources))
    assert list(reader.read(sources[0])) == list(reader.read(sources[1]))


def test_repeats_are_dropped_as_a_plain_set_would_drop_them():
    chance = random.Random(3)
    pool = [
        f"paragraph number {number} of a corpus with many paragraphs\n".encode() for number in range(4000)
    ]
    blocks = [chance.choices(pool, k=chance.randint(250, 600)) for _ in range(30)]
    repeats = RepeatFilter(Report())
    kept = b"".join(repeats.drop_repeats(b"".join(block)) for block in blocks)
    assert kept == b"".join(dict.fromkeys(line for block in blocks for line in block))


def test_tokenized_lines_are_left_exactly_as_they_are(tmp_path):
    text = wrapped(PROSE, 60) + "\n" + as_text([*ORDINARY, NOTICE, NOTICE, "  a   b "])
    assert paragraphs(write(tmp_path / "a.txt", text), tokenized=True) == [x for x in text.split("\n") if x]


def test_one_line_repeated_gives_a_working_model(tmp_path):
    assert suggested(lafz.load(build_text(tmp_path, as_text([NOTICE] * 500))), "never miss ")[0] == "a"


def test_a_few_sentences_repeated_rank_by_how_often_they_are_said(tmp_path):
    said = {"apples": 3, "tea": 60, "bread": 20, "milk": 1}
    lines = [
        f"every morning on the way to work I buy {w} from the shop" for w, n in said.items() for _ in range(n)
    ]
    predictor = lafz.load(build_text(tmp_path, as_text(lines)))
    assert suggested(predictor, "I buy ", 3) == ["tea", "bread", "apples"]


def test_text_that_was_coloured_for_a_terminal_reads_as_plain_text_does(tmp_path):
    coloured = as_text(PROSE).replace("water", "\x1b[01;31m\x1b[Kwater\x1b[m\x1b[K")
    assert paragraphs(write(tmp_path / "a.txt", coloured)) == PROSE
