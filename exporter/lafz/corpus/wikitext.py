"""Wiki markup -> running prose. Templates, tables, notes, pictures, headings and link lists are left out."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import mwparserfromhell
from mwparserfromhell import nodes

_EVERY_WIKIS_NAMESPACES = {"file", "image", "media", "category", "template", "wikipedia"}
_PROSE_TAGS = {
    *("b", "i", "u", "s", "em", "strong", "big", "small", "span", "font", "abbr", "bdi", "sub", "q"),
    *("p", "div", "center", "blockquote", "poem", "nowiki", "onlyinclude", "noinclude"),
}
_LIST_TAGS = {"li", "dt", "dd"}
_LIST_MARK = "\1"

# Cut before parsing, which they would slow several times over.
_NOTES = re.compile(r"<ref\b[^<>]*/>|<ref\b[^<>]*>(?:(?!<ref\b).)*?</ref>", re.DOTALL | re.IGNORECASE)
_PICTURE = re.compile(r"\.(jpe?g|png|gif|svg|tiff?|webp|og[gv]|webm|pdf)\s*$", re.IGNORECASE)
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[a-z-]+)?|simple")
_LEFTOVERS = re.compile(r"''+|__\w+__|\([\s,;:،]*\)|(?<=\()[\s,;،]+")
_UNPARSED = re.compile(r"^\s*[|!]|\{[{|]|[}|]\}|\[\[|\]\]")
_SENTENCE_END = re.compile(r"[.!?؟۔।॥։።][\"'”“’»)]*$")
_FEWEST_UNFINISHED_WORDS = 6


class WikitextCleaner:
    """Knows one wiki's own names for File, Category and the like."""

    def __init__(self, namespaces: Iterable[str]) -> None:
        self._namespaces = _EVERY_WIKIS_NAMESPACES | {name.casefold() for name in namespaces if name}

    def paragraphs(self, wikitext: str) -> Iterator[str]:
        # Unpaired '' and ''' are common, and would make the parser give up on the markup around them.
        text = self._render(mwparserfromhell.parse(_NOTES.sub("", wikitext), skip_style_tags=True))
        for line in _LEFTOVERS.sub("", text).split("\n"):
            words = line.replace(_LIST_MARK, "").split()
            long_enough = _LIST_MARK not in line and len(words) >= _FEWEST_UNFINISHED_WORDS
            if (
                len(words) > 1
                and (long_enough or _SENTENCE_END.search(words[-1]))
                and not _UNPARSED.search(line)
            ):
                yield " ".join(words)

    def _render(self, code: Any) -> str:
        return "".join(map(self._render_node, code.nodes)) if code else ""

    def _render_node(self, node: Any) -> str:
        if isinstance(node, nodes.Text):
            return str(node.value)
        if isinstance(node, nodes.HTMLEntity):
            return str(node.normalize())
        if isinstance(node, nodes.Wikilink):
            return self._render(node.text or node.title) if self._leads_to_article(node) else ""
        if isinstance(node, nodes.ExternalLink):
            return self._render(node.title)
        if isinstance(node, nodes.Tag):
            tag = str(node.tag).lower()
            if tag in _PROSE_TAGS:
                return self._render(node.contents)
            return _LIST_MARK if tag in _LIST_TAGS else "\n" if tag == "br" else ""
        return ""

    def _leads_to_article(self, link: Any) -> bool:
        prefix, colon, rest = str(link.title).partition(":")
        if not colon:
            return True
        other_language = link.text is None and _LANGUAGE_CODE.fullmatch(prefix)
        return not (other_language or prefix.strip().casefold() in self._namespaces or _PICTURE.search(rest))
