"""A model's words as a frequency list, as Keyman reads it: a word, a tab and a count on each line."""

import re

from lafz.reader.vocabulary import Vocabulary

WORD_LIST_LINE = re.compile(rb"[^\t\n]+\t\d+\n")

# Keyman would take the first for a comment, and a spreadsheet the rest for a formula or a quoted cell.
_UNSAFE_STARTS = tuple('#=+-@"')


def listed_words(vocabulary: Vocabulary) -> list[bytes]:
    """A line for each word that can be suggested, the commonest first."""
    return [
        f"{word}\t{count}\n".encode()
        for word, count, hidden in zip(vocabulary.words, vocabulary.counts, vocabulary.hidden, strict=True)
        if not hidden and not word.startswith(_UNSAFE_STARTS)
    ]
