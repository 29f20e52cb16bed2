"""The sentences here are model-written."""

import json

import pytest

import lafz
from lafz.errors import LafzError
from tests.corpus.reading import PROSE, SINDHI, as_text, write
from tests.support import build_text, suggested

TEXTS = {
    "hi": "मैं किताब पढ़ता हूँ। वह स्कूल जाती है। मैं किताब लिखता हूँ।",
    "tr": "Yarın İstanbul çok sıcak olacak. Bu ışık çok güzel. Bugün İstanbul çok kalabalık.",
    "ur": "میں کتاب پڑھتا ہوں۔ لڑکے اسکول جاتے ہیں۔ یہ میرے بڑے بھائی کا گھر ہے۔",
    "ar": "ذهب الولد إلى المدرسة. قرأت البنتُ كتاباً جميلاً. رجع الأب إلى المدرسة.",
    "he": "הילד הולך לבית הספר. הילדה קוראת ספר.",
    "sd": " ".join(SINDHI),
}
PERSIAN = (
    "پدر ژاله هر صبح چای و غذا را در ظرف گذاشت. آن مرد از خیابان به طرف کوه رفت. "
    "رئیس جلسه حق داشت، مثل بعضی وقت‌ها."
)
UNSPACED = {
    "Chinese": "今天天气很好，我们一起去公园散步。他每天早上都喝一杯茶。",
    "Japanese": "今日は天気がいいので、公園を散歩しました。毎朝お茶を飲みます。",
    "Thai": "วันนี้อากาศดีมากเราจึงไปเดินเล่นที่สวนสาธารณะด้วยกัน เขาดื่มชาทุกเช้า",
}
RUDE = "what the fuck happened\nthat fucking class\nwe left Scunthorpe\nshitake or shiitake\nsuch a moron\n"


def entry(site):
    return json.loads((site / "models/index.json").read_text("utf-8"))["models"][0]


@pytest.mark.parametrize("chosen", [True, False])
@pytest.mark.parametrize(
    ("code", "direction", "answers"),
    [
        ("hi", "ltr", {"मैं ": "किताब", "कित": "किताब", "वह स्": "स्कूल"}),
        ("tr", "ltr", {"Bugün ": "İstanbul", "yarın ist": "İstanbul", "bu ış": "ışık"}),
        ("ur", "rtl", {"میں ": "کتاب", "کا گھ": "گھر"}),
        ("ar", "rtl", {"إلى ": "المدرسة", "قرأت البن": "البنتُ"}),
        ("he", "rtl", {"הילד ": "הולך"}),
    ],
)
def test_a_language_works_with_or_without_being_chosen(tmp_path, code, direction, answers, chosen):
    site = build_text(tmp_path, as_text([TEXTS[code]] * 30), language=code if chosen else None)
    assert entry(site)["direction"] == direction
    assert {typed: suggested(lafz.load(site), typed)[0] for typed in answers} == answers


@pytest.mark.parametrize("name", UNSPACED)
@pytest.mark.parametrize("language", [None, "zh"])
def test_a_script_without_spaces_gets_a_clear_message(tmp_path, name, language):
    with pytest.raises(LafzError, match=f"{name}.* without spaces .* --tokenized"):
        build_text(tmp_path, as_text([UNSPACED[name]] * 5), language=language)


def test_a_script_without_spaces_works_once_it_is_segmented(tmp_path):
    site = build_text(tmp_path, "我们 一起 去 公园\n他 喝 茶\n", tokenized=True)
    assert suggested(lafz.load(site), "我们 ")[0] == "一起"


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        (PROSE[0], "sd", "Latin script"),
        (TEXTS["sd"], "en", "Arabic script"),
        (TEXTS["sd"], "ur", "letters that"),
        (TEXTS["ur"], "sd", "letters that"),
        (PERSIAN, "sd", "alphabet is that of fa"),
    ],
    ids=["English as Sindhi", "Sindhi as English", "Sindhi as Urdu", "Urdu as Sindhi", "Persian as Sindhi"],
)
def test_a_corpus_in_another_language_is_refused_with_the_cause(tmp_path, text, language, cause):
    with pytest.raises(LafzError, match=f"does not match --language {language} .*{cause}"):
        build_text(tmp_path, as_text([text] * 20), language=language)


def test_foreign_words_in_a_corpus_are_no_mismatch(tmp_path):
    assert entry(build_text(tmp_path, as_text([*SINDHI, *PROSE] * 5), language="sd"))["direction"] == "rtl"


@pytest.mark.parametrize("language", ["en", None])
def test_offensive_english_is_not_volunteered_and_innocent_words_are(tmp_path, language):
    predictor = lafz.load(build_text(tmp_path, RUDE, language=language))
    shown = {
        word for typed in ("what the ", "that ", "fu", "Fuck", "") for word in suggested(predictor, typed, 50)
    }
    assert not {"fuck", "fucking"} & {word.lower() for word in shown}
    assert {"class", "Scunthorpe", "shitake", "moron"} <= shown


def test_the_english_list_hides_no_everyday_word_of_another_language(tmp_path):
    assert suggested(lafz.load(build_text(tmp_path, "nu știu cum este")), "nu știu ")[0] == "cum"


def test_a_builders_list_adds_words_and_takes_them_back(tmp_path):
    own = write(tmp_path / "rude.txt", "# Ours\r\nMORON, class\r\n!fuck\r\n".encode("utf-16"))
    shown = suggested(lafz.load(build_text(tmp_path, RUDE, language="en", block_lists=[own])), "", 50)
    assert {"moron", "class", "fuck", "fucking"} & set(shown) == {"fuck"}


def test_a_phrase_in_a_block_list_is_refused(tmp_path):
    with pytest.raises(LafzError, match="line 2: 'go away' is a phrase"):
        build_text(tmp_path, RUDE, block_lists=[write(tmp_path / "rude.txt", "one\ngo away\n")])


def test_a_star_in_a_block_list_stands_for_any_letters(tmp_path):
    text = "that idiot said idiotic things\nan idiom is no clusterfuck or bitchfest\n"
    lists = [write(tmp_path / "rude.txt", "idiot*\n!bitchfest\n")]
    predictor = lafz.load(build_text(tmp_path, text, language="en", block_lists=lists))
    assert suggested(predictor, "idi") == ["idiom"]
    assert suggested(predictor, "cl") == []
    assert suggested(predictor, "bi") == ["bitchfest"]
