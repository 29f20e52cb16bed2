"""Which words may complete what was typed. Twin: `matching` in web/engine/engine.js."""

from collections.abc import Callable

from lafz.reader.vocabulary import Vocabulary
from lafz.text.spelling import APOSTROPHE, Spelling


def matching(
    vocabulary: Vocabulary, spelling: Spelling, prefix: str, at_start: bool
) -> tuple[tuple[int, int], Callable[[int], bool]]:
    """The places of the words that start with the prefix's key, and a test of the word ids there.

    A typed apostrophe must be in the word. Typed capitals and marks choose among words with one key.
    A word that is already typed out saves nothing, so it gives way to longer ones.
    """
    start, end = vocabulary.span(spelling.fold(prefix))
    typed = spelling.details(prefix, at_start=at_start)
    apostrophes = {detail for detail in typed if detail[1] == APOSTROPHE}
    typed_out = (prefix, spelling.lower(prefix)) if end - start > 1 else ()

    def allowed(word: int) -> bool:
        spelled = vocabulary.words[word]
        if vocabulary.hidden[word] or (spelled in typed_out and len(vocabulary.alike(spelled)) == 1):
            return False
        if not typed:
            return True
        if apostrophes and not (APOSTROPHE in spelled and apostrophes <= spelling.details(spelled)):
            return False
        if typed <= spelling.details(spelled):
            return True
        return not any(
            typed <= spelling.details(vocabulary.words[rival]) for rival in vocabulary.alike(spelled)
        )

    return (start, end), allowed
