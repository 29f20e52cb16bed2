import lafz
from lafz.text.tokens import BREAK, UNKNOWN
from tests.research import textbook
from tests.support import build_text, generated_text, generated_words

FINE = 2e-3
"""Five rounded costs of an unpruned model are never further off than this."""
WORDS = generated_words(150)
TRAINING = generated_text(2500, words=WORDS, end="")
HELD_OUT = generated_text(120, words=WORDS, seed=1, end="")

_TOKENS = {textbook.START: BREAK, textbook.END: BREAK, textbook.UNKNOWN: UNKNOWN}


def exact_site(folder, text, **options):
    return build_text(folder, text, **{"tokenized": True, "size": "full", "min_count": 1} | options)


def stored_scores(site):
    """The function of a history and a word, in the textbook's spelling, that the site's files give."""
    model = lafz.load(site).model
    ids = {word: number for number, word in enumerate(model.vocabulary.words)}

    def score(history, word):
        *older, last = (ids.get(_TOKENS.get(token, token), 0) for token in (*history, word))
        return model.probability(model.cost(older, last))

    return score


def histories_in(text, order):
    return sorted({history for history, _ in textbook.events(text, order)})
