"""The sources -> weighted readings and labelled text, in both varieties."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from lafz.errors import LafzError
from lafz.progress import Progress, silent
from lafz.vocalizer.candidates import CandidateFinder, word_token
from lafz.vocalizer.costs import Costs
from lafz.vocalizer.letters import LetterModel
from lafz.vocalizer.lexicon import Lexicon
from lafz.vocalizer.script import Word
from lafz.vocalizer.sentence import EZAFE_TOKEN, RARE_TOKEN
from lafz.vocalizer.sounds import Sounds, SoundTable
from lafz.vocalizer.training.contexts import Contexts, gather_contexts
from lafz.vocalizer.training.entries import affix_costs, all_entries
from lafz.vocalizer.training.iranian import to_iranian
from lafz.vocalizer.training.lexicon_files import Lexicons
from lafz.vocalizer.training.marked import Heard, Sighting, hear, leaves_waw_open, read_persian
from lafz.vocalizer.training.ngrams import letter_model
from lafz.vocalizer.training.relevance import relevant_lines
from lafz.vocalizer.training.rules import script, travelling_rules
from lafz.vocalizer.training.spelling import Spelled, Speller
from lafz.vocalizer.training.tajik_text import STAND_INS, read_tajik
from lafz.vocalizer.training.text import Text
from lafz.vocalizer.training.weights import (
    Tally,
    Weights,
    iranian_evidence,
    iranian_weights,
    tajik_weights,
    with_iranian_evidence,
)

_MANY_WORDS = 50_000
"""Among more distinct Tajik words than this, one seen once that nothing bears out is mostly noise."""
_IRRELEVANT = 0.3
_MOST_TAUGHT = 90_000


@dataclass(frozen=True)
class Lessons:
    """What one variety's models are made from."""

    weights: Weights
    by_rule_only: set[str]
    """Spellings whose readings were only converted from the other variety."""
    texts: list[Text[str]]
    """In the word model's tokens."""

    def letter_examples(self) -> Iterator[tuple[str, Sounds]]:
        """The best-attested spellings, with their usual readings."""
        ranked = sorted(self.weights, key=lambda spelling: -self.weights[spelling].total())
        return ((spelling, self.weights[spelling].ranked()[0]) for spelling in ranked[:_MOST_TAUGHT])


@dataclass(frozen=True)
class Knowledge:
    lessons: dict[str, Lessons]
    """By variety."""
    contexts: Contexts


def learn(
    tajik_lines: Iterable[str], persian_lines: Iterable[str], lexicons: Lexicons, progress: Progress = silent
) -> Knowledge:
    progress("Reading", 0, None)
    tajik, persian = read_tajik(tajik_lines), read_persian(persian_lines, travelling_rules())
    tajik_counts: Mapping[str, float] = _tajik_counts(tajik, lexicons)
    persian_counts, marked_counts = _persian_counts(persian, lexicons)

    progress("Spelling", 0, None)
    least_count = 2 if len(tajik_counts) > _MANY_WORDS else 1
    spelled = Speller(persian_counts, lexicons).spell_all(tajik_counts, least_count)
    if not spelled:
        raise LafzError("The Tajik text holds no word that can be spelled in Persian.")
    prose = relevant_lines(tajik, spelled, persian_counts)
    if prose is not tajik:
        in_prose = _tajik_counts(prose, lexicons)
        tajik_counts = {word: _IRRELEVANT * count + in_prose[word] for word, count in tajik_counts.items()}
    from_tajik = tajik_weights(spelled, tajik_counts, persian_counts)

    heard = _hear_all(marked_counts, from_tajik, lexicons, progress)
    evidence = iranian_evidence(lexicons, heard, marked_counts)
    weights = iranian_weights(from_tajik, evidence)
    iranian_texts = [_tajik_tokens(prose, spelled, evidence), _marked_tokens(persian, heard)]
    tajik_too = with_iranian_evidence(from_tajik, evidence)
    lessons = {
        "iranian": Lessons(weights, weights.keys() - evidence.keys(), iranian_texts),
        "tajik": Lessons(
            tajik_too, tajik_too.keys() - from_tajik.keys(), [_tajik_tokens(prose, spelled, None)]
        ),
    }
    return Knowledge(lessons, gather_contexts(prose, spelled, persian, heard))


def _tajik_counts(tajik: Text[str], lexicons: Lexicons) -> Counter[str]:
    counts: Counter[str] = Counter()
    for token, count in zip(tajik.tokens, tajik.counts(), strict=True):
        if token not in STAND_INS:
            counts[token.removesuffix(EZAFE_TOKEN)] += count
    if not counts:
        raise LafzError("The corpus holds no Tajik words. It should be Tajik text, in Cyrillic letters.")
    counts.update(lexicons.spellings_of.keys())
    return counts


def _persian_counts(persian: Text[Sighting], lexicons: Lexicons) -> tuple[Counter[str], Counter[Word]]:
    """Of every spelling, and of each way that marked lines wrote a word."""
    spellings = Counter(lexicons.spellings.keys())
    marked: Counter[Word] = Counter()
    for (word, in_marked_line), count in zip(persian.tokens, persian.counts(), strict=True):
        if isinstance(word, Word):
            spellings[word.spelling] += count
            marked[word] += count * in_marked_line
    return spellings, +marked


def _hear_all(
    words: Counter[Word], from_tajik: Weights, lexicons: Lexicons, progress: Progress
) -> dict[Word, Heard]:
    """The words whose marks settle their و go first, and help to read the others."""
    heard: dict[Word, Heard] = {}
    done = 0
    for _, group in groupby(sorted(words, key=leaves_waw_open), leaves_waw_open):
        finder = _finder(iranian_weights(from_tajik, iranian_evidence(lexicons, heard, words)))
        for word in group:
            if reading := hear(word, finder):
                heard[word] = reading
            done += 1
            progress("Reading marks", done, len(words))
    return heard


def _finder(weights: Weights) -> CandidateFinder:
    rules = travelling_rules()["iranian"]
    affix_costs(weights, rules)
    table = SoundTable(rules["sounds"])
    lexicon = Lexicon(script(), table, all_entries(weights, rules), rules)
    letters = letter_model(Lessons(weights, set(), []).letter_examples())
    costs = Costs(letters.entry, lambda file: letters.files[file["path"]])
    return CandidateFinder(script(), table, lexicon, LetterModel(table, costs))


def _tajik_tokens(tajik: Text[str], spelled: dict[str, list[Spelled]], evidence: Weights | None) -> Text[str]:
    """Read the Iranian way where there is `evidence`, even if that is empty."""

    def token_of(word: str) -> str:
        if word not in spelled:
            return word if word in STAND_INS else RARE_TOKEN
        spelling, sounds, _ = spelled[word][0]
        if evidence is None:
            return word_token(spelling, sounds)
        converted = to_iranian(spelling, sounds)
        return (
            word_token(spelling, evidence.get(spelling, Tally()).nearest(converted))
            if converted
            else RARE_TOKEN
        )

    words = (token.partition(EZAFE_TOKEN) for token in tajik.tokens)
    return tajik.expanded([[token_of(word), *ezafe] for word, ezafe, _ in words])


def _marked_tokens(persian: Text[Sighting], heard: dict[Word, Heard]) -> Text[str]:
    def tokens_of(word: Word | str) -> list[str]:
        if isinstance(word, str):
            return [word]
        if word not in heard:
            return [RARE_TOKEN]
        return [heard[word].candidate.token, *EZAFE_TOKEN * heard[word].candidate.ezafe]

    marked = persian.lines_without([not sighting.in_marked_line for sighting in persian.tokens])
    return marked.expanded([tokens_of(sighting.word) for sighting in persian.tokens])
