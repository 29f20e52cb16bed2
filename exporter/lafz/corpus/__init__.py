"""Files, folders, addresses and dumps -> clean paragraphs of UTF-8 text."""

from lafz.corpus.reader import CorpusReader, read_lines
from lafz.corpus.report import Report
from lafz.corpus.word_counts import WordCounts

__all__ = ["CorpusReader", "Report", "WordCounts", "read_lines"]
