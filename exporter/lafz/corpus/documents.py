"""The prose of Markdown files, saved pages and Word documents, a paragraph at a time."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from lafz.corpus.archives import naming_damage, open_zip
from lafz.corpus.extras import require_extra
from lafz.corpus.report import NotText
from lafz.corpus.streams import CHUNK_BYTES, Stream
from lafz.errors import LafzError

if TYPE_CHECKING:
    from markdown_it.token import Token

LARGEST_PAGE = 200_000_000

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n[\w-]+ *[:=].*?\n\1\n", re.DOTALL)
_BREAKING_TAG = re.compile(r"</?(?:br|p|div|li|ul|ol|h[1-6])(?: [^<>=]*=[^<>]*| ?/)?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|img)(?: [^<>=]*=[^<>]*| ?/)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_LAFZ_PAGE = b'<meta name="generator" content="lafz'
_PAGE_FURNITURE = [
    *("nav", "aside", "footer", "button", "select", "dialog", "rt", "[hidden]", "pre code", "sup a"),
    *("body > header", "[role=banner]", "#header", ".site-header", "#menu", ".breadcrumb", ".breadcrumbs"),
]


def markdown_paragraphs(lines: Iterator[str]) -> Iterator[str]:
    """Without code, addresses, pictures and front matter."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for number, section in enumerate(_sections(lines)):
        for token in parser.parse(section if number else _FRONT_MATTER.sub("", section)):
            if token.type == "inline":
                yield "".join(map(_inline_text, token.children or ()))


def _sections(lines: Iterator[str]) -> Iterator[str]:
    """About a chunk each, cut at a blank line outside code, so that a large file is never held whole."""
    section: list[str] = []
    size, in_code = 0, False
    for line in lines:
        section.append(line)
        size += len(line) + 1
        in_code ^= line.startswith(("```", "~~~"))
        if size > CHUNK_BYTES * (8 if line or in_code else 1):
            yield "\n".join(section)
            section, size = [], 0
    yield "\n".join(section) + "\n"


def _inline_text(token: "Token") -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " " if token.type == "softbreak" else "\n"
    if token.type == "html_inline":
        return "\n" if token.content.lower().startswith("<br") else ""
    return token.content if token.type == "text" else ""


def html_paragraphs(blocks: Iterable[bytes], name: str) -> Iterator[str]:
    """The article, without the menus, notices and scripts around it."""
    page = bytearray()
    for block in blocks:
        page += block
        if len(page) > LARGEST_PAGE:
            raise LafzError(f"{name} is a page of more than {LARGEST_PAGE // 10**6} MB, which is the limit.")
    if _LAFZ_PAGE in page[:4096]:
        raise NotText(name, "it is part of a lafz site")
    require_extra("html", name)
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    tree = HTMLTree.parse(page.decode())
    mains = list(tree.body.query_selector_all("main, [role=main]")) if tree.body else []
    text = extract_plain_text(
        (len(mains) == 1 and mains[0].html) or tree,
        main_content=True,
        list_bullets=False,
        alt_texts=False,
        comments=False,
        skip_elements=_PAGE_FURNITURE,
    )
    return (line.strip() for line in re.split(r"\n|\t\t", text))


def without_html(cell: str) -> str:
    """Scraped reviews and posts keep a few tags and entities. Anything else in angle brackets is text."""
    if "<" in cell:
        cell = _INLINE_TAG.sub("", _BREAKING_TAG.sub("\n", cell))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell) if "&" in cell else cell


def docx_paragraphs(stream: Stream) -> Iterator[str]:
    """The body and its tables, with tracked changes accepted; no headers, footers or comments."""
    name = stream.origin.name
    require_extra("docx", name)
    import docx

    with open_zip(stream) as archive, naming_damage(name, KeyError, SyntaxError):
        body = docx.Document(archive.fp).element.body
    # The library's own list of paragraphs leaves out tables, and its text leaves out tracked insertions.
    for paragraph in body.xpath(".//w:p[not(ancestor::w:txbxContent)]"):
        runs = paragraph.xpath(".//w:r[not(ancestor::w:txbxContent or ancestor::w:moveFrom)]")
        if text := "".join(run.text for run in runs):
            yield text
