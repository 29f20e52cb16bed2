"""Accepting, casing, spacing, undo and keys, on the writing page."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support import run_node_tests


def test_the_pure_editing_rules_hold():
    run_node_tests(Path(__file__).with_name("editing.test.js"))


def test_a_suggestion_takes_the_capitals_that_were_typed_or_that_a_sentence_needs(write):
    writer = write()
    for typed, word in [("Th", "The"), ("TH", "THE"), ("th", "The"), ("Go. ", "The"), ('"th', "The")]:
        writer.field.fill("")
        writer.type(typed)
        writer.accept(word)
        assert writer.text == typed.rstrip("THth") + word + " ‸"


def test_contractions_are_found_with_either_apostrophe_or_none(write):
    writer = write()
    for typed, word in [("said thats", "that's"), ("it isn'", "isn't"), ("it isn’", "isn’t")]:
        writer.start_with(typed + "‸")
        writer.accept(word)
        assert writer.text == f"{typed.split()[0]} {word} ‸"


def test_the_space_after_an_accepted_word_gives_way_to_punctuation_and_is_never_doubled(write):
    writer = write()
    for typed, expected in [(".", "this.‸"), (" ", "this ‸"), ("  ", "this  ‸"), (", a", "this, a‸")]:
        writer.start_with("I think thi‸")
        writer.accept("this")
        writer.type(typed)
        assert writer.text == "I think " + expected


def test_accepting_inside_a_word_replaces_all_of_it(write):
    writer = write()
    writer.start_with("We he‸llo world")
    writer.accept("help")
    assert writer.text == "We help ‸world"


def test_undo_brings_back_the_typed_prefix_and_keeps_the_earlier_steps(write):
    writer = write()
    writer.type("I wa")
    writer.accept("want")
    writer.accept("to")
    writer.type("x")
    for expected in ["I want to ‸", "I want ‸", "I wa‸"]:
        writer.press("ControlOrMeta+z")
        assert writer.text == expected
    assert writer.field.input_value() == "I wa"
    writer.press("ControlOrMeta+z")
    assert writer.text == "‸"


def test_keys_that_confirm_an_input_methods_text_accept_nothing(write):
    writer = write()
    devtools = writer.page.context.new_cdp_session(writer.page)
    devtools.send("Input.imeSetComposition", {"text": "Th", "selectionStart": 2, "selectionEnd": 2})
    expect(writer.option("The")).to_be_visible()
    for key in ["ArrowDown", "Enter", "Tab"]:
        devtools.send(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        )
    assert writer.field.input_value() == "Th"


def test_a_tap_during_composition_replaces_the_composed_word_once(write):
    writer = write()
    devtools = writer.page.context.new_cdp_session(writer.page)
    devtools.send("Input.imeSetComposition", {"text": "Th", "selectionStart": 2, "selectionEnd": 2})
    writer.accept("The")
    devtools.send("Input.imeSetComposition", {"text": "c", "selectionStart": 1, "selectionEnd": 1})
    assert writer.text == "The c‸"


def test_tab_accepts_after_typing_and_then_lets_the_focus_go(write):
    writer = write()
    writer.type("I wa")
    writer.press("Tab")
    assert writer.text == "I want ‸"
    writer.press("Tab")
    expect(writer.field).not_to_be_focused()
    writer.field.focus()
    writer.type("t")
    writer.press("Escape", "Tab")
    expect(writer.field).not_to_be_focused()
    assert writer.text == "I want t‸"


def test_escape_keeps_the_list_away_until_the_next_key(write):
    writer = write()
    writer.type("I wa")
    expect(writer.option("want")).to_be_visible()
    writer.press("Escape")
    writer.page.evaluate("visualViewport.dispatchEvent(new Event('resize'))")
    assert writer.words() == []
    writer.type("n")
    expect(writer.option("want")).to_be_visible()


def test_arrows_and_numbers_choose_a_word_and_enter_is_otherwise_a_new_line(write):
    writer = write()
    writer.type("I th")
    words = writer.words()
    writer.press("ArrowDown", "ArrowRight")
    chosen = writer.page.get_by_role("option", selected=True)
    expect(chosen).to_have_text(words[1])
    expect(writer.field).to_have_attribute("aria-activedescendant", chosen.get_attribute("id"))
    writer.press("Enter")
    third = writer.words()[2]
    writer.press("Alt+3", "Enter")
    assert writer.text == f"I {words[1]} {third} \n‸"


def test_the_down_arrow_moves_the_caret_while_there_is_text_below(write):
    writer = write()
    writer.start_with("I‸\nwe")
    writer.press("ArrowDown")
    assert writer.text.startswith("I\n")


def test_suggestions_follow_the_caret_and_go_while_text_is_selected(write):
    writer = write()
    writer.start_with("I wa the mat‸")
    writer.press(*["ArrowLeft"] * 8)
    expect(writer.options.first).to_have_text("want")
    writer.press("Shift+ArrowLeft")
    expect(writer.options).to_have_count(0)


def test_words_that_look_like_code_are_only_words(write):
    writer = write()
    writer.start_with("We use constr‸")
    writer.accept("constructor")
    assert writer.text == "We use constructor ‸"
