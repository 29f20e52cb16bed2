import pytest

from lafz.errors import LafzError
from lafz.text.profile import Profile, known_languages, load_profile
from lafz.text.spelling import Spelling
from lafz.text.stream import TextEncoder
from lafz.text.tokens import ADDRESS, BREAK, HANDLE, NUMBER, Tokenizer
from tests.core.odd_text import ALPHABETS, odd_corpus, odd_queries

NAMES = {BREAK: "|", NUMBER: "NUMBER", ADDRESS: "ADDRESS", HANDLE: "HANDLE"}


def shown(tokens):
    return " ".join(NAMES.get(token, token) for token in tokens)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Mr. Ali isn’t here. Is he?", "Mr Ali isn't here . | Is he ? |"),
        ("en", '"Stop!" she said... (twice)', '" Stop ! | she said ... ( twice )'),
        ("en", "The U.S. paid $3.50 at 10:30", "The U S paid $ NUMBER at NUMBER"),
        ("en", "Mail jo.e+1@mail.example.org, or @jo_e.", "Mail ADDRESS , or HANDLE . |"),
        ("en", "See https://a.io/x?y=1. Or (www.a.pk), t.co/x", "See ADDRESS . | Or ( ADDRESS ) , ADDRESS"),
        ("en", "the end.It is so\nnext", "the end . | It is so | next"),
        ("en", "<s> __proto__ </script>", "< s > _ _ proto _ _ < / script >"),
        ("sd", "گهر۾ آهي.ان ۽هن؟", "گهر ۾ آهي . | ان ۽ هن ؟ |"),
        ("sd", "سـنـڌ \u200fﻻءِ ٢٠٠٢ع", "سنڌ لاءِ NUMBER ع"),
        ("sd", "هلت\u200dچلت", "هلت چلت"),
        ("fa", "کتاب\u200cها را", "کتاب\u200cها را"),
        (None, "किताब क्\u200dषमा। İstanbul Straße", "किताब क्\u200dषमा । | İstanbul Straße"),
    ],
)
def test_text_becomes_tokens(language, text, expected):
    assert shown(Tokenizer(load_profile(language)).tokens(text)) == expected


@pytest.mark.parametrize(
    ("text", "history", "prefix"),
    [
        ("", "|", ""),
        ("I want ", "| I want", ""),
        ("Go. I wa", "| I", "wa"),
        ("it isn’", "| it", "isn'"),
        ("one\ntwo,", "| two ,", ""),
        ("a b c d e f g h", "d e f g", "h"),
    ],
)
def test_a_query_is_the_last_tokens_and_the_unfinished_word(text, history, prefix):
    query = Tokenizer(Profile()).query(text)
    assert (shown(query.history), query.prefix) == (history, prefix)


def test_ready_tokens_are_taken_as_they_are():
    tokenizer = Tokenizer(Profile(), tokenized=True)
    assert shown(tokenizer.tokens("u.s. <unk> 10 ﬁ . n't\n")) == "u.s. <unk> 10 ﬁ . n't |"
    assert [token for token in tokenizer.tokens("u.s. <unk> 10 . n't") if tokenizer.is_word(token)] == [
        "u.s.",
        "n't",
    ]


@pytest.mark.parametrize("language", ALPHABETS)
@pytest.mark.parametrize("tokenized", [False, True])
def test_tokenising_distinct_chunks_equals_tokenising_the_whole(language, tokenized):
    text = odd_corpus(language, 3000) + "\n".join(odd_queries("some text", 300)) + "\n"
    tokenizer = Tokenizer(load_profile(language), tokenized=tokenized)
    encoder = TextEncoder(tokenizer)
    [numbers] = encoder.encode([text.encode()])
    expected = [BREAK]
    for token in tokenizer.tokens(text):
        if (token, expected[-1]) != (BREAK, BREAK):
            expected.append(token)
    assert [numbers.tolist()] == encoder.number([expected]).to_pylist()


def test_a_query_reads_the_tail_as_the_whole_text_would_be_read():
    tokenizer = Tokenizer(load_profile("en"))
    for text in odd_queries(odd_corpus("en", 2000), 1500):
        if len(text) < 400:
            history = tokenizer.query(text + " ").history
            assert history == [BREAK, *tokenizer.tokens(text + " ")][-len(history) :]


@pytest.mark.parametrize(
    ("language", "one", "other", "same"),
    [
        ("en", "Isn’t", "isnt", True),
        ("sd", "گھر", "گهر", True),
        ("sd", "لاءِ", "لاء", True),
        ("sd", "ڪير", "کير", False),
        ("sd", "ڳالهه", "ڳاله", False),
        ("fa", "كتاب\u200cها", "کتابها", True),
        ("tr", "Işık", "ışık", True),
        (None, "İstanbul", "istanbul", True),
        (None, "STRASSE", "Straße", True),
    ],
)
def test_folding_ignores_only_what_the_language_ignores(language, one, other, same):
    fold = Spelling(load_profile(language)).fold
    assert (fold(one) == fold(other)) is same


def test_languages_are_found_by_code_and_others_get_defaults():
    assert all(load_profile(code).code == code for code in known_languages())
    assert load_profile("en-GB").name == "English"
    assert load_profile("sw") == Profile(code="sw")
    with pytest.raises(LafzError, match="neither a language code"):
        load_profile("Sindhi")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("code = ", "cannot be read"),
        ('letter = "a"', "unknown key 'letter'"),
        ("letters = 3", "letters must be a string"),
        ('[keyboard]\nrows = "a b c"', "keyboard.rows must be a list"),
        ("[keyboard]\nrow = []", "unknown key keyboard.row"),
        ("[interface]\ncopy = 1", "interface.copy must be a string"),
        ('direction = "up"', "direction"),
        ('[folds]\n"ab" = "c"', "cannot map 'ab'"),
    ],
)
def test_a_faulty_profile_is_explained(tmp_path, content, message):
    (tmp_path / "xx.toml").write_text(content)
    with pytest.raises(LafzError, match=message):
        load_profile(tmp_path / "xx.toml")
