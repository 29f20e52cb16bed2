"""An ARPA file from another toolkit -> a packed model, in place of training one."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import fields
from itertools import chain

import numpy as np

from lafz.arrays import Floats
from lafz.corpus import Report
from lafz.corpus.archives import Unpacker
from lafz.corpus.decoding import decode
from lafz.corpus.locations import name_of, open_location
from lafz.errors import LafzError
from lafz.ngram.tables import Model
from lafz.options import MAX_ORDER, ModelOptions, Source
from lafz.pack.arpa.parse import ArpaFile, Batch
from lafz.pack.arpa.records import SortedRecords
from lafz.pack.arpa.tables import make_part
from lafz.pack.arpa.words import map_words
from lafz.pack.budget import words_that_fit
from lafz.pack.shards import pack_model
from lafz.progress import Progress, silent
from lafz.spool import Spool
from lafz.text.encoding import fit_rules
from lafz.text.profile import Profile, load_profile
from lafz.text.tokens import Tokenizer
from lafz.text.vocabulary import WordRules
from lafz.training import TrainedModel, describe
from lafz.workers import parallel_map

_TRAINING_ONLY = ("smoothing", "weights", "min_count", "drop_singletons", "tune_on", "neural")
_COMMONEST = 2000


def import_arpa(
    options: ModelOptions, progress: Progress = silent, *, highest_order: int | None = None
) -> TrainedModel:
    """The file's own order holds, up to `highest_order`."""
    _check(options)
    source = options.sources[0]
    file = ArpaFile(name_of(source.location), _blocks(source, progress))
    order = min(len(file.counts), highest_order or MAX_ORDER)
    ngram_count = sum(file.counts[1:order])
    batches = file.batches(order)
    first_batches = _up_to_bigrams(batches)
    names = list(file.places)
    if not names:
        raise LafzError(f"{file.name} lists no 1-grams.")
    probability = np.concatenate([batch.probability for batch in first_batches if batch.order == 1])
    profile, rules = _language(options, names, probability)
    words = map_words(names, probability, (batch.words for batch in first_batches if batch.order == 2), rules)
    if words.vocabulary.hidden.all():
        raise LafzError(f"{file.name} holds no words.")
    notes = [f"Read an ARPA model of order {len(file.counts)} with {sum(file.counts):,} n-grams."]
    if order < len(file.counts):
        notes.append(f"Left out its n-grams of more than {order} words.")
    if not words.is_exact and not options.tokenized:
        notes.append("Fitted its words to ordinary typing (--tokenized takes them as they are).")
    if options.budget is not None:
        words = words.capped(words_that_fit(words.vocabulary, options.budget, ngram_count))

    records = SortedRecords(words, order, ngram_count)
    records.add(chain(first_batches, batches))
    renormalise = file.normalised and not words.is_exact
    parts = parallel_map(
        lambda number: make_part(file.name, records.part(number), words.unigram, renormalise=renormalise),
        range(records.part_count if order > 1 else 0),
    )
    packing = describe(options, profile, rules)
    packing.header["smoothing"] = "arpa" if file.normalised else "stupid-backoff"
    packed = pack_model(
        Model(order, words.unigram, parts, file.normalised), words.vocabulary, packing, progress
    )
    return TrainedModel(packed, 0, int(np.count_nonzero(~words.vocabulary.hidden)), notes)


def _check(options: ModelOptions) -> None:
    if len(options.sources) > 1:
        raise LafzError("An ARPA model cannot be mixed with other sources: give it alone.")
    for field in fields(options):
        if field.name in _TRAINING_ONLY and getattr(options, field.name) != field.default:
            flag = field.name.replace("_", "-")
            raise LafzError(f"An ARPA model is already trained, so --{flag} does not apply to it.")


def _blocks(source: Source, progress: Progress) -> Iterator[bytes]:
    report = Report()
    with closing(open_location(source.location, report, progress)) as files:
        for number, stream in enumerate(
            chain.from_iterable(Unpacker(file, report).files() for file in files)
        ):
            if number:
                raise LafzError(f"{source.location} holds several files. Name one ARPA model.")
            yield from decode(stream, source.encoding)


def _up_to_bigrams(batches: Iterator[Batch]) -> Spool[Batch]:
    """What the vocabulary is chosen from, and the batch after it."""
    held: Spool[Batch] = Spool()
    for batch in batches:
        held.append(batch)
        if batch.order > 2:
            break
    return held


def _language(options: ModelOptions, names: list[str], probability: Floats) -> tuple[Profile, WordRules]:
    profile = load_profile(options.language)
    tokenizer = Tokenizer(profile, tokenized=options.tokenized)
    commonest = np.argsort(-probability, kind="stable")[:_COMMONEST].tolist()
    counts = {names[i]: 1 + int(1e6 * probability[i]) for i in commonest if tokenizer.is_word(names[i])}
    return fit_rules(profile, tokenizer, counts, options)
