import csv
import io
import json
import random

import pytest

from lafz.corpus import WordCounts, read_lines
from lafz.errors import LafzError
from tests.corpus.reading import PROSE, SINDHI, as_text, paragraphs, read, write
from tests.corpus.test_documents import WIKITEXT, dump, page

TEXTS = [*PROSE, *SINDHI, 'She said "go; now", and left']
COUNTS = {"the": 52310, "۾": 3100, "café": 7, "isn't": 40}


def table(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "top",
    [
        [],
        [["id", "author", "Text"]],
        [["نمبر", "ليکڪ", "مواد"]],
        [["Our stories, 2024"], [], ["id", "author", "story"]],
        [["About", "", "Writing"], ["id", "author", "story"]],
    ],
    ids=["no header", "named", "own language", "title", "two rows"],
)
def test_the_text_column_is_found_however_the_table_was_saved(tmp_path, delimiter, top):
    rows = [*top, *([number, "Ann Lee", text] for number, text in enumerate(TEXTS)), ["", "", ""]]
    assert paragraphs(write(tmp_path / "a.csv", table(rows, delimiter=delimiter))) == TEXTS


@pytest.mark.parametrize(
    "content",
    [
        "text\n" + as_text(TEXTS),
        table([text] for text in TEXTS),
        "sep=;\n" + table(enumerate(TEXTS), delimiter=";"),
        as_text(f"{number}\t{text}" for number, text in enumerate(TEXTS)),
    ],
    ids=["one unquoted column", "one quoted column", "Excel's sep line", "raw tabs"],
)
def test_delimiters_and_quotes_inside_the_text_cut_nothing_off(tmp_path, content):
    assert paragraphs(write(tmp_path / "a.csv", content)) == TEXTS


def test_an_unpaired_quote_in_a_raw_tsv_swallows_no_rows(tmp_path):
    texts = ['"It begins with a quote', *PROSE]
    content = as_text(f"{number}\t{text}" for number, text in enumerate(texts))
    assert paragraphs(write(tmp_path / "a.tsv", content)) == texts


def test_unquoted_commas_are_kept_in_a_last_column_and_refused_in_another(tmp_path):
    assert (
        paragraphs(write(tmp_path / "a.csv", "id,text\n" + as_text(f"1,{text}" for text in PROSE))) == PROSE
    )
    with pytest.raises(LafzError, match="line 2: the row has 3 cells"):
        read(write(tmp_path / "b.csv", "text,id\nwell, hello,1\n"))


def test_an_unclosed_quote_is_placed(tmp_path):
    with pytest.raises(LafzError, match="line 3: the row's quotation marks"):
        read(write(tmp_path / "a.csv", 'id,text\n1,fine\n2,"never closed\n3,lost\n'))


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_two_columns_of_text_need_a_choice_by_name_or_number(tmp_path, name):
    records = [{"english": english, "sindhi": sindhi} for english, sindhi in zip(PROSE, SINDHI, strict=False)]
    as_table = table([list(records[0]), *(record.values() for record in records)])
    path = write(tmp_path / name, as_table if name == "a.csv" else as_text(map(json.dumps, records)))
    with pytest.raises(LafzError, match=r"'english', 'sindhi'\. Choose one with --column"):
        read(path)
    assert paragraphs(path, column="Sindhi") == paragraphs(path, column="2") == SINDHI
    with pytest.raises(LafzError, match=r"no column 'urdu'.*'english', 'sindhi'"):
        read(path, column="urdu")


@pytest.mark.parametrize(
    "content",
    [
        as_text(json.dumps({"id": 1, "url": "https://a.example/x", "text": text}) for text in TEXTS),
        as_text(json.dumps({"user": "Ann Lee", "post": {"story": text}}) for text in TEXTS),
        as_text(map(json.dumps, TEXTS)),
        json.dumps([{"text": None}, *({"text": text} for text in TEXTS)], indent=2),
        json.dumps({"messages": [{"role": "user", "content": text} for text in TEXTS]}),
    ],
    ids=["records", "nested", "strings", "a list", "a conversation"],
)
def test_json_gives_its_text_field(tmp_path, content):
    assert paragraphs(write(tmp_path / "a.jsonl", content)) == TEXTS


def test_a_broken_record_is_placed(tmp_path):
    with pytest.raises(LafzError, match="line 2, column 10: this is not JSON"):
        read(write(tmp_path / "a.jsonl", '{"text": "a"}\n{"text": oops}\n'))


def test_html_left_in_a_cell_is_removed_and_other_angle_brackets_stay(tmp_path):
    path = write(tmp_path / "a.jsonl", json.dumps({"text": "<b>Tom</b> &amp; Ann<br />a <s> and </script>"}))
    assert paragraphs(path) == ["Tom & Ann", "a <s> and </script>"]


@pytest.mark.parametrize(
    ("name", "top", "row"),
    [
        ("a.txt", "", "{word} {count}"),
        ("a.txt", "", "{count:7} {word}"),
        ("a.txt", "", "{rank}\t{word}\t{count}"),
        ("a.txt", "# From a survey of books\n", "{word},{count}"),
        ("a.tsv", "لفظ\tڳڻپ\n", "{word}\t{count}"),
        ("a.csv", "word,class,frequency\n", '{word},noun,"{count:,}"'),
        ("a.csv", "word;count\n", "{word};{count:.4E}"),
        ("a.jsonl", "", '{{"word": "{word}", "count": {count}}}'),
    ],
)
def test_a_word_frequency_list_gives_counts(tmp_path, name, top, row):
    rows = (
        row.format(rank=rank, word=word, count=count) for rank, (word, count) in enumerate(COUNTS.items(), 1)
    )
    assert read(write(tmp_path / name, top + as_text(rows)))[0] == [WordCounts(COUNTS)]


def test_a_json_object_of_counts_is_a_list_and_a_total_row_is_no_word(tmp_path):
    assert read(write(tmp_path / "a.json", json.dumps(COUNTS)))[0] == [WordCounts(COUNTS)]
    content = table([("word", "count"), *COUNTS.items(), ("Total", sum(COUNTS.values()))])
    assert read(write(tmp_path / "a.csv", content))[0] == [WordCounts(COUNTS)]


@pytest.mark.parametrize("count", ["n/a", "-3", "0.125", "9" * 17])
def test_a_count_that_is_no_whole_number_is_placed(tmp_path, count):
    with pytest.raises(LafzError, match=f"line 2: .* not '{count}'"):
        read(write(tmp_path / "a.csv", f"word,count\nthe,{count}\nof,5\n"))


@pytest.mark.parametrize(
    "lines", [["1 the", "2 of", "3 and"], ["I have 2", "You have 7", "We all have 9"], ["room 101"] * 5]
)
def test_text_with_numbers_is_not_taken_for_a_list(tmp_path, lines):
    assert paragraphs(write(tmp_path / "a.txt", as_text(lines))) == lines


def test_lines_can_be_read_uncleaned_from_one_column_or_whole(tmp_path):
    path = write(tmp_path / "a.tsv", "id\ttext\n1\tsame <b>\n2\tsame <b>\n")
    assert list(read_lines(path)) == ["same <b>"] * 2
    assert list(read_lines(path, plain=True)) == ["id\ttext", "1\tsame <b>", "2\tsame <b>"]


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("a.csv", table([("id", "text"), *enumerate(TEXTS[3:])])),
        ("a.tsv", "word\tcount\nthe\t5\nof\t3\n"),
        ("a.txt", "the 5\nof 3\nand 9\n"),
        ("a.jsonl", '{"text": "a b", "n": [1, {"x": "y"}]}\n["c"]\n{"word": "a", "count": 1}\n'),
        ("a.md", "---\na: b\n---\n# T\n[a](b) `c`\n```\nd\n```\n"),
        ("a.html", page("<p>Words</p>", '<meta charset="utf-8">')),
        ("a.xml", dump(("<ns>0</ns>", WIKITEXT))),
    ],
    ids=lambda value: value[:7],
)
def test_a_mangled_file_gives_valid_text_or_a_clear_error(tmp_path, name, sample):
    chance = random.Random(name)
    scraps = ["", "", *"\"',;\t|\n\r\0[]{}<>&#0²-\\", "\\ud800", "sep=", "text", "1e99", "\n\n"]
    read_some = False
    for _ in range(200):
        text = sample
        for _ in range(chance.randint(1, 4)):
            place = chance.randint(0, len(text))
            text = text[:place] + chance.choice(scraps) + text[place + chance.choice([0, 0, 1, 9, 999]) :]
        try:
            pieces, _ = read(write(tmp_path / name, text))
        except LafzError as error:
            assert name in str(error)
            continue
        read_some = True
        assert all(isinstance(piece, WordCounts) or piece.decode().endswith("\n") for piece in pieces)
    assert read_some
