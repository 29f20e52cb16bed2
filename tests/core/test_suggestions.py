import pytest

import lafz
from lafz.reader.matching import matching
from lafz.text.tokens import BREAK, UNKNOWN_ID
from tests.core.odd_text import odd_corpus, odd_queries
from tests.support import build_text, generated_text, suggested

ENGLISH = """\
I want to go to London. I want to see the US. They told us that it's late.
The dog wags its tail. Come with us to the US. That's why it's here, and its owner isn't.
I think that's right, and i think The Times is right. They want more of the item.
Write to ali@example.org or @ali on 0300 1234567, or see https://example.org/ali today.
A constructor has no __proto__ in <s> or </script> tags.
"""


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return lafz.load(build_text(tmp_path_factory.mktemp("english"), ENGLISH, language="en"))


def test_the_next_word_and_completions_follow_the_history(english):
    assert suggested(english, "I want ")[0] == "to"
    assert suggested(english, "I want m") == ["more"]
    assert suggested(english, "I want zz") == []


@pytest.mark.parametrize(
    ("text", "word"),
    [("to lon", "London"), ("and TH", "the"), ("so thats", "that's"), ("isn'", "isn't"), ("isn’", "isn't")],
)
def test_words_match_folded_and_show_in_their_usual_spelling(english, text, word):
    assert word in suggested(english, text, 10)


def test_what_was_typed_chooses_among_words_that_fold_alike(english):
    assert set(suggested(english, "and u")) == {"us", "US"}
    assert suggested(english, "and U") == ["US"]
    assert set(suggested(english, "U")) == {"us", "US"}
    assert set(suggested(english, "and it")) == {"its", "it's", "item"}
    assert suggested(english, "and it'") == ["it's"]
    assert suggested(english, "so it's ") != suggested(english, "so its ")


def test_a_word_that_is_typed_out_gives_way_to_longer_ones(english):
    assert suggested(english, "and the") == ["They"]
    assert suggested(english, "and constructor") == ["constructor"]


def test_only_words_are_suggested_and_no_address_or_number_is_stored(english):
    assert all(word.replace("'", "").isalpha() for word in suggested(english, "Write to ", 1000))
    assert not any(
        secret in word for word in english.vocabulary.words for secret in ("ali", "example", "0300")
    )
    assert suggested(english, "bob@other.net ")[0] in ("or", "today")


def test_marks_are_shown_as_usual_and_keep_rival_words_apart(tmp_path):
    text = "هُن لاءِ گهرجي\nهِن لاءِ آهي\nهُن ڪيو\nهِن لاء چيو\nاسان ملڪ مُلڪ ملڪ\n"
    sindhi = lafz.load(build_text(tmp_path, text, language="sd"))
    assert suggested(sindhi, "لا") == ["لاءِ"]
    assert suggested(sindhi, "گھر") == ["گهرجي"]
    assert set(suggested(sindhi, "ه")) == {"هُن", "هِن"}
    assert suggested(sindhi, "هِ") == ["هِن"]
    assert suggested(sindhi, "مُل") == ["ملڪ"]


@pytest.mark.parametrize("text", ["one two\n", "one two\n" * 500, "one two three\nfour\nfive six\nseven\n"])
@pytest.mark.parametrize("order", [1, 3, 5])
def test_tiny_and_repetitive_corpora_work(tmp_path, text, order):
    predictor = lafz.load(build_text(tmp_path, text, order=order))
    assert "two" in suggested(predictor, "one ", 1 if order > 1 else 10)


def test_equal_scores_go_to_the_more_frequent_word(tmp_path):
    predictor = lafz.load(
        build_text(tmp_path, "go apple\ngo zebra\n" + "zebra\n" * 3, order=2, smoothing="laplace")
    )
    first, second = predictor.suggest("go ", 2)
    assert (first.word, second.word) == ("zebra", "apple")
    assert first.score == second.score


def test_rare_words_become_unknown_on_a_large_corpus_only(tmp_path):
    rare = "we saw qqonce and qqtwice or qqtwice with qqthrice qqthrice qqthrice\n"
    small = lafz.load(build_text(tmp_path / "small", rare))
    large = lafz.load(
        build_text(tmp_path / "large", generated_text(510_000) + rare, order=1, keep_repeats=True)
    )
    assert set(suggested(small, "qq")) == {"qqonce", "qqtwice", "qqthrice"}
    assert suggested(large, "qq") == ["qqthrice"]
    assert large.vocabulary.find("qqtwice") == UNKNOWN_ID


@pytest.mark.parametrize("options", [{"order": 4, "size": "50KB"}, {"smoothing": "backoff", "size": "full"}])
def test_suggestions_are_the_exact_best_of_the_stored_model(tmp_path, options):
    corpus = odd_corpus("en", 25_000)
    predictor = lafz.load(build_text(tmp_path, corpus, language="en", **options))
    model, vocabulary = predictor.model, predictor.vocabulary
    keys = [model.spelling.fold(word) for word in vocabulary.words]
    for text in odd_queries(corpus, 250):
        query = predictor.tokenizer.query(text)
        history, key = predictor.ids(query.history), model.spelling.fold(query.prefix)
        _, allowed = matching(vocabulary, model.spelling, query.prefix, query.history == [BREAK])
        words = [word for word in range(len(vocabulary)) if keys[word].startswith(key) and allowed(word)]
        best = sorted((model.cost(history, word), word) for word in words)[:7]
        assert predictor.suggest(text, 7) == [
            (vocabulary.words[w], model.probability(cost)) for cost, w in best
        ]
