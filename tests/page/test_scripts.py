"""Languages other than English, and their profiles."""

import re
import unicodedata

import pytest
from playwright.sync_api import expect

from lafz.text.profile import known_languages, load_profile
from tests.page.support import middle


def keys_of(rows):
    return [row.split(" ") for row in rows]


def test_right_to_left_puts_the_best_word_on_the_right_and_no_direction_marks_in_the_text(write):
    writer = write("sd")
    expect(writer.page.locator("html")).to_have_attribute("dir", "rtl")
    writer.type("اسان ")
    assert middle(writer.options.nth(0))[0] > middle(writer.options.nth(1))[0]
    second = writer.words()[1]
    writer.press("ArrowDown", "ArrowLeft", "Enter")
    writer.type("، ڪت")
    writer.accept("ڪتاب")
    writer.type("؟")
    assert writer.text == f"اسان {second}، ڪتاب؟‸"


def test_words_are_found_as_people_type_them_in_each_script(write):
    writer = write()
    for language, typed, word in [
        ("sd", "پاڻي گھر", "گهرجي"),
        ("sd", "اسان لاء", "لاءِ"),
        ("fa", "این کتاب‌ه", "کتاب‌ها"),
        ("tr", "Biz ist", "İstanbul"),
        ("tr", "Biz İy", "İyi"),
        ("tr", "Biz IR", "IRMAK"),
        ("de", "Die Straß", "Straße"),
        ("hi", "यह कित", "किताब"),
    ]:
        writer.page.click(f"#tab-{language}")
        expect(writer.field).to_have_attribute("lang", language)
        writer.start_with(typed + "‸")
        writer.accept(word)
        assert writer.text == f"{typed.split()[0]} {word} ‸"


@pytest.mark.parametrize("code", known_languages())
def test_a_profiles_keyboards_reach_every_letter_and_fit_a_phone(code):
    profile = load_profile(code)
    keyboard = profile.keyboard
    rows = keys_of(keyboard["rows"])
    on_screen = [*keyboard["rows"], *keyboard.get("shift_rows", []), *keyboard["beside_space"]]
    wanted = set(profile.letters + profile.symbol_words)
    assert wanted <= set(" ".join(on_screen).split(" "))
    assert max(*map(len, rows), len(rows[-1]) + 2) <= 12
    assert [*map(len, keys_of(keyboard.get("shift_rows", keyboard["rows"])))] == [*map(len, rows)]
    for layer in {"qwerty", "shift_qwerty"} & keyboard.keys():
        assert [*map(len, keys_of(keyboard[layer]))] == [13, 13, 11, 10]
    letters = re.findall(r"[^\W\d]", str(keyboard))
    assert not [letter for letter in letters if "FORM" in unicodedata.name(letter)]


@pytest.mark.parametrize("code", known_languages())
def test_a_profile_translates_only_words_that_the_page_has(code):
    assert load_profile(code).interface.keys() <= load_profile("en").interface.keys()
