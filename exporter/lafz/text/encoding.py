"""A model's sources -> its vocabulary, and each source's sentences as word ids."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from lafz.arrays import Ints
from lafz.collector import collector_paused
from lafz.corpus import CorpusReader, Report, WordCounts
from lafz.errors import LafzError
from lafz.options import ModelOptions, Source
from lafz.progress import Progress, silent
from lafz.spool import Spool
from lafz.text.blocklist import blocked_words
from lafz.text.holding import set_aside
from lafz.text.profile import Profile, load_profile
from lafz.text.script import fit_profile
from lafz.text.spelling import Spelling
from lafz.text.stream import TextEncoder
from lafz.text.tokens import BREAK_ID, FIRST_WORD_ID, Tokenizer
from lafz.text.vocabulary import Sightings, Vocabulary, WordIds, WordRules, choose_words

_MIN_COUNT_STEPS = (50_000, 500_000)
"""The default minimum count is 1, and rises by one at each of these corpus sizes."""
_COMMONEST = 2000
_MOST_LISTED = 10**9


@dataclass
class Text:
    """Sources that are trained as one."""

    name: str
    weight: float | None
    tokens: Spool[Ints] = field(default_factory=Spool)
    """Blocks of token numbers."""
    listed: dict[int, int] = field(default_factory=dict)
    """From word-frequency lists: counts by token number."""


@dataclass(frozen=True)
class EncodedCorpus:
    profile: Profile
    rules: WordRules
    vocabulary: Vocabulary
    ids: WordIds
    texts: list[Text]
    sample: Text | None
    """For tuning weights. It adds nothing to the vocabulary."""
    word_count: int
    report: Report

    def sentences(self, text: Text) -> Spool[Ints]:
        """Blocks of word ids: BREAK, a sentence, BREAK, ..., BREAK."""
        return Spool(map(self.ids.convert, text.tokens))

    def listed_counts(self, text: Text) -> Ints:
        words = self.ids.inside[list(text.listed)]
        return np.bincount(words, list(text.listed.values()), len(self.vocabulary)).astype(np.int64)

    def capped(self, size: int) -> "EncodedCorpus":
        """With all but the `size` commonest words made unknown."""
        return replace(self, vocabulary=self.vocabulary.head(size), ids=self.ids.capped(size))


@collector_paused()
def encode_corpus(options: ModelOptions, progress: Progress = silent) -> EncodedCorpus:
    profile = load_profile(options.language)
    reader = CorpusReader(options, progress)
    tokenizer = Tokenizer(profile, tokenized=options.tokenized)
    encoder = TextEncoder(tokenizer)
    texts = []
    for sources in _pool(options):
        texts.append(Text(", ".join(source.location for source in sources), sources[0].weight))
        _encode(texts[-1], (piece for source in sources for piece in reader.read(source)), encoder)
    sample = None if options.tune_on is None else _sample(options.tune_on, texts, options, encoder)

    progress("Choosing words", 0, None)
    sightings = _sightings(encoder.spellings.to_pylist(), texts)
    is_word = np.fromiter(map(tokenizer.is_word, sightings.spellings), bool)
    word_count = int(sightings.total[is_word].sum())
    min_count = options.min_count or 1 + sum(word_count >= step for step in _MIN_COUNT_STEPS)
    sightings = _with_listed(sightings, texts, always_kept_from=1 if options.min_count else min_count)
    commonest = np.argsort(-sightings.total * is_word, kind="stable")[: min(_COMMONEST, is_word.sum())]
    counts = {sightings.spellings[index]: int(sightings.total[index]) for index in commonest}
    evidence = counts | dict.fromkeys(encoder.overlong, 1)
    profile, rules = fit_rules(profile, tokenizer, evidence, options)
    vocabulary, ids = choose_words(sightings, rules, min_count)
    if vocabulary.hidden.all():
        names = ", ".join(text.name for text in texts)
        reason = (
            f"no word that is seen {min_count} times: lower --min-count"
            if counts and min_count > 1
            else "no words"
        )
        raise LafzError(f"{names} holds {reason}.")
    return EncodedCorpus(profile, rules, vocabulary, ids, texts, sample, word_count, reader.report)


def fit_rules(
    profile: Profile, tokenizer: Tokenizer, commonest: Mapping[str, int], options: ModelOptions
) -> tuple[Profile, WordRules]:
    """The profile, held against the commonest words' counts, and the rules for words that follow from it."""
    chosen = options.language is not None
    profile = fit_profile(profile, commonest, chosen=chosen, tokenized=options.tokenized)
    spelling = Spelling(profile)
    blocked = frozenset(map(spelling.fold, blocked_words(profile, options.block_lists)))
    return profile, WordRules(tokenizer, spelling, blocked)


def _pool(options: ModelOptions) -> list[list[Source]]:
    """A source with a weight, given or to be tuned, stands alone; the rest go together."""
    alone = [source for source in options.sources if source.weight is not None or options.tune_on is not None]
    pooled = [source for source in options.sources if source not in alone]
    return ([pooled] if pooled else []) + [[source] for source in alone]


def _sample(location: str, texts: list[Text], options: ModelOptions, encoder: TextEncoder) -> Text:
    """Where the sample is itself a source, a tenth of it is taken out of training to serve instead."""
    sample, source = Text(location, None), Source(location)
    for text in texts:
        if os.path.realpath(text.name) == os.path.realpath(location):
            text.tokens, held = set_aside(text.tokens, stretch=30, spacing=300)
            sample.tokens = Spool([held] if len(held) > 1 else [])
            break
    else:
        _encode(sample, CorpusReader(replace(options, sources=(source,))).read(source), encoder)
    if not sample.tokens:
        raise LafzError(f"{location} holds too little running text to tune on.")
    return sample


def _encode(text: Text, pieces: Iterable[bytes | WordCounts], encoder: TextEncoder) -> None:
    word_lists: list[WordCounts] = []

    def blocks() -> Iterator[bytes]:
        for piece in pieces:
            if isinstance(piece, WordCounts):
                word_lists.append(piece)
            elif piece:
                yield piece

    for tokens in encoder.encode(blocks()):
        if len(tokens) > 1:
            text.tokens.append(tokens)
    if word_lists:
        _add_listed(text, [row for word_list in word_lists for row in word_list.counts.items()], encoder)


def _add_listed(text: Text, rows: list[tuple[str, int]], encoder: TextEncoder) -> None:
    numbers = encoder.number(encoder.tokenizer.tokens(entry) for entry, _ in rows)
    for tokens, (_, count) in zip(numbers.to_pylist(), rows, strict=True):
        for token in tokens:
            if token >= FIRST_WORD_ID:
                text.listed[token] = text.listed.get(token, 0) + count


def _sightings(spellings: list[str], texts: Sequence[Text]) -> Sightings:
    total, at_start = np.zeros((2, len(spellings)), np.int64)
    for text in texts:
        for tokens in text.tokens:
            np.add.at(total, tokens, 1)
            np.add.at(at_start, tokens[1:].compress(tokens[:-1] == BREAK_ID), 1)
    return Sightings(spellings, total, at_start)


def _with_listed(sightings: Sightings, texts: Sequence[Text], *, always_kept_from: int) -> Sightings:
    """Add the lists' counts, scaled down so that they do not drown out the running text."""
    listed = np.zeros(len(sightings.spellings))
    for text in texts:
        listed[list(text.listed)] += list(text.listed.values())
    if not listed.any():
        return sightings
    scaled = np.ceil(listed * min(1, (sightings.total.sum() or _MOST_LISTED) / listed.sum())).astype(np.int64)
    return replace(
        sightings, total=sightings.total + np.where(scaled > 0, np.maximum(scaled, always_kept_from), 0)
    )
