"""`attach` and `embed.js`, in someone else's page on another origin."""

import pytest
from playwright.sync_api import expect

from tests.page.support import NODE_MODULES, Writer, axe_violations

# The predictor notes what it is asked, and holds its answers back while `window.slow` is set.
LOAD = """async (site) => {
  window.lafz = await import(site + "lafz.js");
  window.predictor = await lafz.load({ storage: false });
  await predictor.complete;
  const suggest = predictor.suggest.bind(predictor);
  Object.assign(window, { learned: [], asked: [], waiting: [] });
  predictor.learn = async (words, { after }) => learned.push([after, words]);
  predictor.suggest = async (text, options) => {
    asked.push({ text, ...options });
    if (window.slow) await new Promise((resume) => waiting.push(resume));
    return suggest(text, options);
  };
}"""
NOTE_REFUSALS = "window.refused = []; onsecuritypolicyviolation = (event) => refused.push(event.blockedURI)"
ATTACH = """() => {
  [window.detach] = [...document.querySelectorAll(".field")].map((field) => lafz.attach(field, predictor));
}"""
LEARNED = "new Promise((done) => setTimeout(() => done(learned)))"
STORED = "async () => [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length]"


@pytest.fixture
def visit(new_page, host, tmp_path):
    def open_page(body, policy=None):
        head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>'
        (tmp_path / "index.html").write_text(f"{head}<main><h1>Host</h1>{body}</main>", "utf-8")
        own = host(tmp_path)
        if policy:
            own.headers["Content-Security-Policy"] = policy
        page = new_page()
        page.add_init_script(NOTE_REFUSALS)
        page.goto(own.url)
        return page

    return open_page


@pytest.fixture
def attached(visit, languages_host):
    """Attaches to each element of the class `field`, and returns a writer in the first."""

    def open_writer(body='<textarea class="field" rows="8" cols="60"></textarea>'):
        page = visit(body)
        page.evaluate(LOAD, languages_host.url)
        page.evaluate(ATTACH)
        expect(page.locator(".field").last).to_have_attribute("aria-autocomplete", "list")
        page.locator(".field").first.focus()
        return Writer(page, ".field >> nth=0")

    return open_writer


@pytest.mark.parametrize("kind", ["module", "text/javascript"])
def test_one_tag_and_one_attribute_work_under_a_strict_policy_and_store_nothing(visit, languages_host, kind):
    origin = languages_host.url.rstrip("/")
    page = visit(
        f'<script type="{kind}" src="{origin}/embed.js"></script><textarea data-lafz></textarea>',
        policy=f"default-src 'none'; script-src {origin}; connect-src {origin}",
    )
    writer = Writer(page, "textarea")
    expect(writer.field).to_have_attribute("aria-autocomplete", "list")
    writer.field.press_sequentially("Zorblax and I wa")
    writer.accept("want")
    assert writer.text == "Zorblax and I want ‸"
    expect(page.get_by_role("listbox")).to_have_css("position", "fixed")
    assert page.evaluate("refused") == []
    assert page.evaluate(STORED) == [0, 0, 0]


def test_fields_that_come_and_go_are_followed_with_their_own_options(visit, languages_host):
    page = visit(f'<script type="module" src="{languages_host.url}embed.js"></script>')
    field = '<input data-lafz="sd" data-lafz-count="2" data-lafz-remember>'
    page.evaluate("(field) => document.body.insertAdjacentHTML('beforeend', field)", field)
    writer = Writer(page, "input")
    writer.field.focus()
    expect(writer.options).to_have_count(2)
    writer.type("سنڌو اسان ج")
    writer.accept("جي")
    while page.evaluate(STORED) != [0, 0, 1]:
        writer.type("سنڌو ")
    writer.field.evaluate("(field) => field.remove()")
    expect(page.locator("lafz-list")).to_have_count(0)


def test_contenteditable_works_across_lines_and_inline_markup(attached):
    writer = attached('<div class="field" contenteditable style="height: 9em"></div>')
    writer.type("I wa")
    writer.accept("want")
    writer.accept("to")
    writer.type(".\n\nTh")
    writer.accept("The")
    writer.press("ControlOrMeta+b")
    writer.type("d")
    writer.press("ControlOrMeta+b")
    writer.type("o")
    writer.accept("dog")
    writer.type("!")
    assert writer.page.evaluate("asked.at(-1).text") == "I want to.\n\nThe dog!"
    assert writer.field.inner_text().split() == ["I", "want", "to.", "The", "dog!"]


def test_a_field_owned_by_react_gets_real_input_events_and_keeps_its_limit(attached):
    writer = attached("<div id='root'></div><p class='field' contenteditable></p>")
    for library in ["react", "react-dom"]:
        writer.page.add_script_tag(path=NODE_MODULES / library / "umd" / f"{library}.production.min.js")
    writer.page.evaluate("""() => {
      function App() {
        const [value, setValue] = React.useState("");
        const ref = React.useRef();
        React.useEffect(() => lafz.attach(ref.current, predictor), []);
        const onChange = (event) => setValue(event.target.value);
        const field = React.createElement("input", { ref, value, maxLength: 9, onChange });
        return [field, React.createElement("output", {}, `[${value}]`)];
      }
      ReactDOM.createRoot(root).render(React.createElement(App));
    }""")
    writer = Writer(writer.page, "input[aria-controls]")
    writer.field.press_sequentially("I wa")
    writer.accept("want")
    expect(writer.page.locator("output")).to_have_text("[I want ]")
    assert all(len(word) <= 2 for word in writer.words())
    writer.accept("to")
    expect(writer.page.locator("output")).to_have_text("[I want to]")


def test_a_late_answer_is_never_shown_or_accepted_for_newer_text(attached):
    writer = attached()
    writer.type("I wa")
    writer.page.evaluate("window.slow = true")
    writer.type("nt t")
    writer.press("Alt+1")
    assert writer.text == "I want t‸"
    expect(writer.options).to_have_count(0)
    writer.page.evaluate("waiting.shift()()")
    assert writer.words() == []
    writer.page.evaluate("waiting.pop()()")
    expect(writer.options.first).to_have_text("to")
    fresh = writer.words()
    writer.page.evaluate("waiting.forEach((resume) => resume())")
    assert writer.words() == fresh


def test_typed_and_accepted_words_are_learned_once_and_pasted_ones_never(attached):
    writer = attached()
    writer.type("I wa")
    writer.accept("want")
    writer.type(", me@a.org ")
    writer.press("Backspace", "Space", "ControlOrMeta+a", "ControlOrMeta+c", "End", "ControlOrMeta+v")
    writer.type("end.")
    writer.field.blur()
    pasted = "I want, me@a.org " * 2
    expected = [["", "I"], ["I ", "want"], ["I want, ", "me@a.org"], [pasted, "end."]]
    assert writer.page.evaluate(LEARNED) == expected


def test_words_that_were_seen_and_typed_past_are_reported_until_a_letter_is_deleted(attached):
    writer = attached()
    writer.page.evaluate("() => { window.now = 0; performance.now = () => now; }")
    writer.type("I t")
    assert writer.page.evaluate("asked.at(-1).passed") == []
    seen = set()
    for letter in "hi":
        seen.update(writer.words())
        writer.page.evaluate("now += 500")
        writer.type(letter)
    assert set(writer.page.evaluate("asked.at(-1).passed")) == seen
    writer.press("Backspace")
    assert writer.page.evaluate("asked.at(-1).passed") == []


def test_nothing_is_suggested_or_learned_in_secret_fields(attached):
    kinds = [
        'type="password"',
        'autocomplete="billing cc-name"',
        'autocomplete="one-time-code"',
        'name="card_cvv"',
    ]
    writer = attached("".join(f'<input class="field" {kind}>' for kind in [*kinds, 'name="shipping"']))
    writer.field.evaluate("(field) => (field.type = 'text')")
    for field in writer.page.locator(".field").all():
        assert writer.page.evaluate("asked") == writer.page.evaluate(LEARNED) == []
        assert writer.words() == []
        field.press_sequentially("the cat ")
    assert writer.page.evaluate(LEARNED) == [["", "the"], ["the ", "cat"]]


def test_styles_leak_neither_way_and_variables_theme_the_list(attached):
    hostile = """<style>
      * { color: red !important; font-size: 40px !important; margin: 9px !important; letter-spacing: 5px; }
      [role=option], [role=listbox] { display: none !important; } *::before { content: "x"; }
      :root { --lafz-background: rgb(1, 2, 3); }</style>"""
    writer = attached(f'{hostile}<textarea class="field"></textarea><lafz-option id="own">own</lafz-option>')
    for name, value in [
        ("color", "rgb(29, 35, 39)"),
        ("font-size", "16px"),
        ("margin", "0px"),
        ("letter-spacing", "normal"),
    ]:
        expect(writer.options.first).to_have_css(name, value)
    expect(writer.options.first).to_be_visible()
    expect(writer.page.get_by_role("listbox")).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(writer.page.locator("#own")).to_have_css("padding", "0px")


def test_the_list_leaves_a_forms_button_and_tab_order_alone(attached):
    writer = attached(
        "<style>input, button { display: block; height: 30px }</style>"
        '<input class="field" aria-label="Name"><button onclick="window.sent = 1">Send</button>'
    )
    writer.type("Th")
    assert axe_violations(writer.page) == []
    writer.page.get_by_role("button").click()
    assert writer.page.evaluate("sent") == 1
    expect(writer.options).to_have_count(0)
    writer.field.focus()
    writer.type("e")
    writer.press("Tab")
    expect(writer.page.get_by_role("button")).to_be_focused()
    assert writer.field.input_value() == "The"


def test_it_works_in_a_shadow_tree_inside_a_modal_dialog(attached):
    writer = attached(
        '<dialog style="scale: 1; overflow: hidden"><div id="part"></div></dialog><input class="field">'
    )
    writer.page.evaluate("""() => {
      part.attachShadow({ mode: "open" }).innerHTML = "<textarea></textarea>";
      lafz.attach(part.shadowRoot.firstChild, predictor);
      part.parentNode.showModal();
    }""")
    writer = Writer(writer.page, "textarea[aria-controls]")
    writer.field.press_sequentially("I wax")
    writer.press("ArrowLeft")
    writer.accept("want")
    assert writer.text == "I want ‸"


def test_any_object_that_suggests_can_be_attached(attached):
    page = attached('<input class="field"><textarea></textarea>').page
    own = "{ suggest: async () => [{ word: 'lafz', score: 1 }] }"
    page.evaluate(f"() => {{ lafz.attach(document.querySelector('textarea'), {own}) }}")
    writer = Writer(page, "textarea[aria-controls]")
    writer.field.press_sequentially("Yes. l")
    writer.accept("Lafz")
    assert writer.text == "Yes. Lafz ‸"


def test_detaching_leaves_the_page_as_it_was(attached):
    writer = attached('<textarea class="field" aria-controls="mine"></textarea>')
    writer.type("I wa")
    writer.press("ArrowDown")
    writer.page.evaluate("detach(); asked.length = 0")
    writer.type("nt ")
    assert writer.page.evaluate("asked") == []
    assert (
        writer.page.inner_html("main")
        == '<h1>Host</h1><textarea class="field" aria-controls="mine"></textarea>'
    )


def test_attach_names_what_is_wrong_with_its_arguments(attached):
    page = attached().page
    for call, message in [
        ("null, predictor", "needs a textarea"),
        ("document.querySelector('.field'), lafz.load()", "await load"),
        ("document.querySelector('.field'), predictor, { k: 11 }", "from 1 to 10"),
    ]:
        assert message in page.evaluate(
            f"() => {{ try {{ lafz.attach({call}) }} catch (error) {{ return error.message }} }}"
        )
