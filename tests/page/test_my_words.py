"""Learning as the person writes, and the dialog over what was learned."""

from playwright.sync_api import expect


def open_my_words(writer):
    writer.open_settings().get_by_role("button", name="My words").click()
    return writer.page.get_by_role("dialog", name="My words")


def test_a_typed_word_is_offered_after_a_reload_and_can_be_forgotten(write):
    writer = write()
    writer.type("We met Zorblax and Zorblax again. ")
    expect(open_my_words(writer).get_by_text("Zorblax")).to_be_visible()
    writer.page.reload()
    writer.ready().start_with("We met Zor‸")
    expect(writer.option("Zorblax")).to_be_visible()
    open_my_words(writer).get_by_role("button", name="Forget Zorblax").click()
    expect(writer.option("Zorblax")).to_have_count(0)


def test_words_can_be_added_blocked_and_allowed_again(write):
    writer = write()
    writer.start_with("I wa‸")
    dialog = open_my_words(writer)
    dialog.get_by_role("textbox").fill("wazoo")
    writer.press("Enter")
    expect(writer.option("wazoo")).to_be_visible()
    dialog.get_by_role("textbox").fill("want")
    dialog.get_by_role("button", name="Block", exact=True).click()
    expect(writer.option("want")).to_have_count(0)
    dialog.get_by_role("button", name="Allow want").click()
    expect(writer.option("want")).to_be_visible()


def test_words_can_be_exported_wiped_and_imported_and_a_bad_file_is_explained(write):
    writer = write()
    writer.type("We met Zorblax ")
    dialog = open_my_words(writer)
    with writer.page.expect_download() as download:
        dialog.get_by_role("button", name="Export").click()
    writer.page.once("dialog", lambda question: question.accept())
    dialog.get_by_role("button", name="Erase all").click()
    expect(dialog.get_by_text("No words here yet.")).to_be_visible()
    picker = dialog.locator("[type=file]")
    picker.set_input_files({"name": "words.json", "mimeType": "application/json", "buffer": b"<html>"})
    expect(dialog.get_by_role("alert")).not_to_be_empty()
    picker.set_input_files(download.value.path())
    expect(dialog.get_by_text("Zorblax")).to_be_visible()


def test_nothing_is_learned_while_paused(write):
    writer = write()
    writer.type("We met Zorblax ")
    open_my_words(writer).get_by_label("Learn words as I write").uncheck()
    writer.press("Escape")
    writer.field.focus()
    writer.type("and Quuxley ")
    dialog = open_my_words(writer)
    expect(dialog.get_by_text("Zorblax")).to_be_visible()
    expect(dialog.get_by_text("Quuxley")).to_have_count(0)
    expect(dialog.get_by_label("Learn words as I write")).not_to_be_checked()
