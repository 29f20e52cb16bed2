import bz2
import sys
from xml.sax.saxutils import escape

import docx
import pytest

from lafz.errors import LafzError
from tests.corpus.reading import PROSE, SINDHI, paragraphs, read, write

WIKITEXT = """{{Infobox river|name=Indus|length={{convert|3180|km}}}}
[[فائل:Indus.jpg|thumb|A view of the [[river]] from the bank.]]
The '''Indus''' ({{lang|sd|سنڌو}}) is a [[river|great river]] of [[Asia]].<ref name=a>A book, with
a title.</ref> It feeds many [[canal]]s &amp; [https://example.org farms].<ref name=a/><!-- Check this. -->

== See also ==
* [[List of rivers]]
{| class="wikitable"
| A cell that holds a whole sentence of its own.
|}
[[زمرو:Rivers]]
[[de:Indus]]"""


def dump(*pages):
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo>'
        "<base>https://sd.wikipedia.org/wiki/Main</base>"
        '<namespaces><namespace key="6">فائل</namespace><namespace key="14">زمرو</namespace></namespaces>'
        "</siteinfo>\n"
        + "".join(
            f"<page>{head}<revision><text>{escape(text)}</text></revision></page>\n" for head, text in pages
        )
        + "</mediawiki>"
    )


def page(body, head=""):
    return f"""<!DOCTYPE html><html><head>{head}<title>Tab</title><style>p {{ color: red }}</style></head>
    <body><header><h1>The Daily Paper</h1></header><nav><a href="/">Home</a> <a href="/s">Sport</a></nav>
    <div class="cookie-banner">We use cookies to improve this site.</div>
    <article>{body}</article><div id="sidebar">Most read this week</div>
    <footer>Write to the editor</footer><script>var words = "in a script";</script></body></html>"""


def test_markdown_gives_its_prose_without_markup_code_or_addresses(tmp_path):
    text = (
        "---\ntitle: Front matter\n---\n# A *wet* spring\n\nThe **river** rose in\n[the night](https://a.example)."
        "![a photo](x.png)\n\n```python\nprint('code')\n\nmore_code()\n```\n\n- Tom &amp; Ann\n> left early\n"
    )
    expected = ["A wet spring", "The river rose in the night.", "Tom & Ann", "left early"]
    assert paragraphs(write(tmp_path / "a.md", text)) == expected


@pytest.mark.parametrize("name", ["a.html", "no-ending"])
def test_a_saved_page_gives_the_article_and_not_the_menus(tmp_path, name):
    body = f"<p>{SINDHI[0]}</p><p>A wo<b>rd</b> in\n two&nbsp;parts, کتاب\u200cها.</p>"
    assert paragraphs(write(tmp_path / name, page(body))) == [
        SINDHI[0],
        "A word in two\xa0parts, کتاب\u200cها.",
    ]


@pytest.mark.parametrize(
    "wrapper",
    [
        "<form id='aspnetForm'>{}</form>",
        "<div class='content has-sidebar'>{}</div>",
        "<table><tr><td>{}</td></tr></table>",
        "<div>Press ? for help</div><main><div class='post'>{}</div></main>",
        "{}",
    ],
)
def test_an_article_is_found_in_the_layouts_that_sites_use(tmp_path, wrapper):
    body = wrapper.format("".join(f"<p>{text}</p>" for text in PROSE))
    assert paragraphs(write(tmp_path / "a.html", f"<html><body>{body}</body></html>")) == PROSE


@pytest.mark.parametrize(
    ("head", "text", "encoding"),
    [
        ('<meta charset="windows-1256">', "کتاب من", "cp1256"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">', "café’s", "cp1252"),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares(tmp_path, head, text, encoding):
    assert paragraphs(write(tmp_path / "a.html", page(f"<p>{text}</p>", head).encode(encoding))) == [text]


def test_a_word_document_gives_its_body_and_tables_with_changes_accepted(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "On every page"
    paragraph = document.add_paragraph("The riv")
    paragraph.add_run("er rose").bold = True
    paragraph._p.append(
        docx.oxml.parse_xml(
            f"<w:ins {docx.oxml.ns.nsdecls('w')}><w:r><w:t xml:space='preserve'> again</w:t></w:r></w:ins>"
        )
    )
    document.add_table(1, 1).cell(0, 0).text = SINDHI[0]
    document.save(tmp_path / "a.docx")
    assert paragraphs(tmp_path / "a.docx") == ["The river rose again", SINDHI[0]]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.pdf", "%PDF-1.7"), ("a.rtf", r"{\rtf1 text}"), ("a.xlsx", "PK\3\4"), ("a.xml", "<a/>")],
)
def test_a_format_that_is_not_read_is_never_taken_for_text(tmp_path, name, content):
    with pytest.raises(LafzError, match=f"{name} cannot be used"):
        read(write(tmp_path / name, content))


def test_a_missing_library_is_named_by_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resiliparse", None)
    with pytest.raises(LafzError, match=r'pip install "lafz\[html\]"'):
        read(write(tmp_path / "a.html", page("<p>Words</p>")))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_dump_gives_the_prose_of_its_articles_and_a_credit(tmp_path, encoding):
    text = dump(
        ("<ns>0</ns>", WIKITEXT),
        ("<ns>1</ns>", "This is talk about the article."),
        ("<ns>0</ns><redirect title='Indus'/>", "This page leads to another one."),
    )
    path = write(tmp_path / "sdwiki.xml.bz2", bz2.compress(text.encode(encoding)))
    assert paragraphs(path) == ["The Indus is a great river of Asia. It feeds many canals & farms."]
    report = read(path)[1]
    assert report.credits == [
        "Text from Wikipedia (sd.wikipedia.org), by its contributors, under CC BY-SA 4.0."
    ]
    assert "1 article" in report.notes[0]


def test_half_a_dump_is_refused(tmp_path):
    with pytest.raises(LafzError, match="not a whole wiki dump"):
        read(write(tmp_path / "a.xml", dump(("<ns>0</ns>", WIKITEXT))[:-30]))
