import re

import pytest

import lafz
from tests.vocalizer.support import MARK, OUTPUTS, plain_text, plain_words, untidy_text

SHORT_VOWELS = {
    "\u064e": "a",
    "\u0650": "e",
    "\u064f": "o",
    "\u064b": "a",
    "\u064d": "e",
    "\u064c": "o",
    "\u0654": "e",
}


def marked_vowels(text):
    return "".join(SHORT_VOWELS.get(character, "") for character in text)


def test_a_sentence_comes_out_in_all_three_forms(vocalize):
    text = "من زبان فارسی را دوست دارم."
    assert vocalize(text) == "مَن زَبانِ فارسی را دوست دارَم."
    assert vocalize(text, "latin") == "man zabāne fārsi rā dust dāram."
    assert vocalize(text, "tajik") == "ман забони форсиро дӯст дорам."


@pytest.mark.parametrize(
    ("persian", "latin"),
    [
        ("خانه", "xāne"),
        ("خواهر", "xāhar"),
        ("خود", "xod"),
        ("دولت", "dowlat"),
        ("هوا", "havā"),
        ("حیاط", "hayāt"),
        ("نمی‌دانم", "nemidānam"),
        ("زندگی", "zendegi"),
        ("خیلی", "xeyli"),
        ("عشق", "ʾešq"),
        ("غذا", "ġazā"),
        ("اصلاً", "aslan"),
        ("یک", "yek"),
    ],
)
def test_tajik_sounds_become_iranian_ones(vocalize, persian, latin):
    assert vocalize(persian, "latin") == latin


@pytest.mark.parametrize(
    ("persian", "latin", "tajik"),
    [
        ("رفت", "raft", "рафт"),
        ("رُفت", "roft", "рӯфт"),
        ("رِفت", "reft", "рифт"),
        ("کتابِ", "ketābe", "китоби"),
        ("کتابْ من", "ketāb man", "китоб ман"),
        ("خانِه", "xāne", "хона"),
        ("یِک", "yek", "як"),
        ("دُولَت", "dowlat", "давлат"),
        ("خُود", "xod", "худ"),
        ("دانِشگاه", "dānešgāh", "донишгоҳ"),
        ("دانُشگاه", "dānošgāh", "донушгоҳ"),
        ("بچّه", "bačče", "бача"),
        ("کَار", "kār", "кор"),
    ],
)
def test_the_writers_marks_are_obeyed(vocalize, persian, latin, tajik):
    assert (vocalize(persian, "latin"), vocalize(persian, "tajik")) == (latin, tajik)


@pytest.mark.parametrize("house", ["خانهٔ", "خانۀ", "خانه‌ی", "خانه ی", "خانهِ"])
def test_every_way_to_write_the_ezafe_after_a_silent_heh_is_read(vocalize, house):
    assert (vocalize(house, "latin"), vocalize(house, "tajik")) == ("xāneye", "хонаи")


def test_context_places_the_ezafe(vocalize):
    assert vocalize("کتاب من", "latin") == "ketābe man"
    assert vocalize("کتاب را خواند", "latin") == "ketāb rā xānd"
    assert vocalize("خانه ما") == "خانِهٔ ما"


@pytest.mark.parametrize("gap", ["", "\u200c", " "])
def test_affixes_read_alike_joined_spaced_or_set_off(vocalize, gap):
    """The sample has none of these forms."""
    assert vocalize(f"قلم{gap}ها", "latin") == "qalamhā"
    assert vocalize(f"سرد{gap}تر", "latin") == "sardtar"
    assert vocalize(f"می{gap}پرسیدند", "tajik") == "мепурсиданд"
    assert vocalize(f"دفتر{gap}را", "tajik") == "дафтарро"
    assert vocalize(f"دفتر{gap}هایشان", "latin") == "daftarhāyešān"


def test_a_gap_tells_apart_words_with_the_same_letters(vocalize):
    assert vocalize("نامه‌ای", "latin") == "nāmei"
    assert vocalize("نام‌های", "latin") == "nāmhāye"


def test_variant_letters_read_alike_and_stay_as_written(vocalize):
    assert vocalize("يك كتاب", "latin") == vocalize("یک کتاب", "latin") == vocalize("ﯾﮏ کتــاب", "latin")
    assert vocalize("يك") == "يِك"


@pytest.mark.parametrize("to", OUTPUTS)
def test_everything_else_passes_through(vocalize, to):
    other = "Hello,\t<b>۱۲۳ 45</b>  😀 привет ڪتاب؟\r\n\n"
    assert vocalize(other, to) == other
    assert vocalize(other + "رفت" + other[5:], to) == other + vocalize("رفت", to) + other[5:]
    assert vocalize("", to) == ""


def test_an_unknown_output_is_refused(vocalize):
    with pytest.raises(lafz.LafzError, match="Choose from: marks, latin, tajik"):
        vocalize("رفت", "ipa")


@pytest.mark.parametrize("seed", range(3))
def test_removing_the_added_marks_gives_back_the_input(vocalize, seed):
    plain = plain_text(300, seed)
    assert MARK.sub("", vocalize(plain)) == plain != vocalize(plain)
    untidy = untidy_text(200, seed)
    marked = vocalize(untidy)
    assert MARK.sub("", marked) == MARK.sub("", untidy)
    remaining = iter(marked)
    assert all(character in remaining for character in untidy)


@pytest.mark.parametrize("seed", range(3))
def test_the_marks_spell_the_vowels_of_the_latin_reading(vocalize, seed):
    """Long vowels are letters, so the marks must match the short ones, in order."""
    words = plain_words(400, seed)
    for start in range(0, len(words), 4):
        line = " ".join(words[start : start + 4])
        assert marked_vowels(vocalize(line)) == re.sub("[^aeo]", "", vocalize(line, "latin")), line


@pytest.mark.parametrize("seed", range(2))
def test_marks_put_on_any_consonant_are_heard_and_never_doubled(vocalize, seed):
    for number, word in enumerate(plain_words(200, seed)):
        if consonant := re.search("[بپتجچخدرزسشفکگلمن](?=[^ا\u200c])", word):
            written = word[: consonant.end()] + "\u064e\u0650\u064f"[number % 3] + word[consonant.end() :]
            assert marked_vowels(vocalize(written)) == re.sub("[^aeo]", "", vocalize(written, "latin")), (
                written
            )


def test_no_persian_letter_is_left_in_a_transcription(vocalize):
    text = plain_text(400, 9)
    assert not re.search("[\u0621-\u064aپچژکگی]", vocalize(text, "latin"))
    assert not re.search("[\u0621-\u064aپچژکگیa-zāīūēčšžġʾ+]", vocalize(text, "tajik").replace("word", ""))


def test_an_endless_word_is_read_to_its_end(vocalize):
    word = "میبرها" * 300
    assert MARK.sub("", vocalize(word)) == word
