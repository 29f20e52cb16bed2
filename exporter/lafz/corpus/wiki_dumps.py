"""A MediaWiki XML dump -> the prose of its articles."""

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from lafz.corpus.extras import require_extra
from lafz.corpus.report import Report, counted
from lafz.errors import LafzError


def dump_paragraphs(blocks: Iterable[bytes], name: str, report: Report) -> Iterator[str]:
    """An empty string follows each article."""
    require_extra("wikipedia", name)
    from lafz.corpus.wikitext import WikitextCleaner

    cleaner = WikitextCleaner([])
    articles = others = 0
    for element in _parts(blocks, name):
        if element.tag.endswith("siteinfo"):
            cleaner = WikitextCleaner(space.text or "" for space in element.iterfind(".//{*}namespace"))
            report.credit(_credit(element))
        elif element.findtext("{*}ns", "0") != "0" or element.find("{*}redirect") is not None:
            others += 1
        else:
            articles += 1
            yield from cleaner.paragraphs(element.findtext("{*}revision[last()]/{*}text", ""))
            yield ""
    report.remarks.append(
        f"Read {counted(articles, 'article')} from {name}, and left out {counted(others, 'other page')}."
    )


def _parts(blocks: Iterable[bytes], name: str) -> Iterator[Element]:
    """The site's description and each page, forgotten as soon as they are handed on."""
    parser: Any = XMLPullParser(("start", "end"))
    root = None
    try:
        for block in blocks:
            parser.feed(block.decode())  # As text, so that a declared encoding is not applied again.
            for event, element in parser.read_events():
                root = element if root is None else root
                if event == "end" and element.tag.rpartition("}")[2] in ("siteinfo", "page"):
                    yield element
                    root.clear()
        parser.close()
    except ParseError as error:
        raise LafzError(f"{name} is not a whole wiki dump: {error}.") from None


def _credit(site: Element) -> str:
    host = urlsplit(site.findtext("{*}base", "")).netloc
    if host.endswith(".wikipedia.org"):
        return f"Text from Wikipedia ({host}), by its contributors, under CC BY-SA 4.0."
    return f"Text from {site.findtext('{*}sitename') or host or 'a wiki'}, by its contributors."
