import pytest

import lafz
from tests.hosting import Host
from tests.page.support import PHONE, Writer

# Model-written sample text: just enough of each language for its cases.
CORPORA = {
    "en": """The cat sat on the mat. The dog ran to the house. The end is near. The world is wide.
        I think this is good. I think this will work. I want to go home. I want to see the world.
        She said that's fine and it isn't late. We know that's true and it isn't hard.
        They say hello to them and then they thank those three there. We help a friend with an iPhone.
        An extraordinarily uncharacteristically incomprehensible misunderstanding is an international affair.
        We use constructor and __proto__ and </script> as words.""",
    "sd": """هي گهرجي ته اسان ڪم ڪريون. اسان کي پاڻي گهرجي. اسان جي ٻولي سنڌي آهي.
        هو اسان لاءِ ڪتاب ۽ قلم کڻي آيو. ڪتاب گهر ۾ آهي. اوهان لاءِ ڪتاب آهي.""",
    "fa": "من کتاب‌ها را خواندم. این کتاب‌ها خوب است. کتاب خوب است.",
    "tg": "Ман китоб мехонам. Ин ҷо хуб аст.",
    "tr": "Ben İstanbul çok güzel dedim. Biz İstanbul ve ırmak gördük. Biz iyi bir ışık gördük.",
    "de": "Die Straße ist lang. Eine Straße ist breit.",
    "hi": "यह किताब अच्छी है। मेरी किताब यहाँ है।",
}


@pytest.fixture(scope="session")
def languages_host(tmp_path_factory):
    """Serves one site with a model for each corpus, English first. Any origin may use it."""
    folder = tmp_path_factory.mktemp("languages")
    for code, text in CORPORA.items():
        (folder / f"{code}.txt").write_text(text, "utf-8")
    models = (
        f'[[models]]\nname = "{code}"\nlanguage = "{code}"\nsources = ["{code}.txt"]' for code in CORPORA
    )
    (folder / "lafz.toml").write_text("\n".join(models), "utf-8")
    host = Host(lafz.build(folder / "lafz.toml", folder / "site").path)
    host.headers["Access-Control-Allow-Origin"] = "*"
    yield host
    host.stop()


@pytest.fixture
def new_page(browser):
    """Opens pages, each on a device of its own unless `beside` another, and fails on any uncaught error."""
    contexts, errors = [], []

    def open_page(beside=None, phone=False, **options):
        if not beside:
            contexts.append(
                browser.new_context(service_workers="block", **(PHONE if phone else {}), **options)
            )
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def write(new_page, languages_host):
    """`write(language, **options)` opens the writing page with that model."""

    def open_writer(language="en", script="", **options):
        page = new_page(**options)
        page.add_init_script(script)
        page.goto(f"{languages_host.url}#{language}")
        return Writer(page).ready()

    return open_writer
