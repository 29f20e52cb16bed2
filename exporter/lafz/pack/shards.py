"""A model -> its files: a small core that can answer alone, the whole vocabulary, then the rows in shards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from lafz.errors import LafzError
from lafz.ngram.prune import RankedPart, prune, rank, within_vocabulary
from lafz.ngram.tables import Model
from lafz.pack import binary, readable
from lafz.pack.budget import BYTES_AN_NGRAM, KEEP_ALL, WorthHistogram, fit
from lafz.pack.packed import PackedModel
from lafz.pack.rows import Trie, arrange, concatenate, costs, cut_into_shards
from lafz.progress import Progress, silent
from lafz.spool import Spool
from lafz.text.vocabulary import Vocabulary
from lafz.workers import parallel_map

COARSE_SCALE = 3
FINE_SCALE = 1024
"""Costs in a bit: with a budget, and without."""

CORE_BYTES = 38_000
"""With the page, its script and the index, the first suggestion must need under 120 KB."""
_CORE_SHARE = 1 / 8
_CORE_BYTES_A_WORD = 16


@dataclass(frozen=True)
class Packing:
    entry: dict[str, Any]
    """The start of the model's entry in the index; its "name" also names its folder."""
    header: dict[str, Any]
    """What the readers need beside the numbers: "profile", "tokenized", "blocked", "smoothing"."""
    budget: int | None
    singletons_up_to: int
    """N-grams seen once are dropped above this order."""
    format: str = "binary"


def pack_model(
    model: Model, vocabulary: Vocabulary, packing: Packing, progress: Progress = silent
) -> PackedModel:
    """Prune the model to its budget and write it out. The budget counts binary bytes, whatever the format."""
    ranked: Spool[RankedPart] = Spool()
    weigh = partial(
        rank, unigram=model.unigram, hidden=vocabulary.hidden, singletons_up_to=packing.singletons_up_to
    )
    for part in parallel_map(weigh, model.parts):
        ranked.append(part)
        progress("Estimating", 0, None)
    progress("Packing", 0, None)
    return _Packer(model, vocabulary, packing).pack(ranked)


class _Core(NamedTuple):
    words: int
    trie: Trie


class _Layout(NamedTuple):
    core: _Core
    trie: Trie | None
    packed: PackedModel
    """In the binary format."""


class _Packer:
    def __init__(self, model: Model, vocabulary: Vocabulary, packing: Packing) -> None:
        self.model = model
        self.vocabulary = vocabulary
        self.packing = packing
        self.scale = FINE_SCALE if packing.budget is None else COARSE_SCALE
        self.header = packing.header | {
            "order": model.order,
            "scale": self.scale,
            "normalised": model.normalised,
        }
        self.unigram = costs(model.unigram, self.scale)

    def pack(self, parts: Sequence[RankedPart]) -> PackedModel:
        histogram = WorthHistogram(parts)
        budget = self.packing.budget
        if budget is not None and budget <= CORE_BYTES:
            layout = fit(histogram, budget, partial(self._try_core_alone, parts))
        else:
            layout = self._whole_if_tiny(parts, histogram) or self._sharded(parts, histogram)
        core, trie, packed = layout
        if budget is not None and packed.size > budget:
            raise LafzError(f"The model cannot be made smaller than {packed.size:,} bytes: raise its size.")
        return packed if self.packing.format == "binary" else self._write(core, trie, readable)

    def _whole_if_tiny(self, parts: Sequence[RankedPart], histogram: WorthHistogram) -> _Layout | None:
        if histogram.total + len(self.vocabulary) > CORE_BYTES:
            return None
        size, layout = self._try_core_alone(parts, KEEP_ALL)
        return layout if size <= CORE_BYTES else None

    def _try_core_alone(self, parts: Sequence[RankedPart], least_worth: float) -> tuple[int, _Layout]:
        core = _Core(len(self.vocabulary), self._trie(parts, least_worth))
        packed = self._write(core, None, binary)
        return packed.size, _Layout(core, None, packed)

    def _sharded(self, parts: Sequence[RankedPart], histogram: WorthHistogram) -> _Layout:
        budget = self.packing.budget
        core = self._preview(parts, histogram, int(min(CORE_BYTES, (budget or math.inf) * _CORE_SHARE)))
        start = self._write(core, [], binary)

        def attempt(least_worth: float) -> tuple[int, _Layout]:
            trie = self._trie(parts, least_worth)
            packed = self._with_shards(start, trie, binary)
            return packed.size - start.size, _Layout(core, trie, packed)

        if budget is None:
            return attempt(KEEP_ALL)[1]
        return fit(histogram, budget - start.size, attempt)

    def _preview(self, parts: Sequence[RankedPart], histogram: WorthHistogram, room: int) -> _Core:
        """The commonest words and the best n-grams among them, to answer until the shards arrive."""
        words = min(len(self.vocabulary), room // _CORE_BYTES_A_WORD)
        least_worth = histogram.least_worth(room / BYTES_AN_NGRAM)
        best = [within_vocabulary(prune(part, least_worth, self.model), words, self.model) for part in parts]
        core_file = partial(binary.core_file, self.header, self.vocabulary.head(words), self.unigram[:words])
        fixed = len(core_file([]))

        def attempt(least_worth: float) -> tuple[int, _Core]:
            trie = self._trie(best, least_worth)
            return len(core_file(trie)) - fixed, _Core(words, trie)

        return fit(WorthHistogram(best), room - fixed, attempt)

    def _trie(self, parts: Sequence[RankedPart], least_worth: float) -> Trie:
        def rows(part: RankedPart) -> Trie:
            return arrange(prune(part, least_worth, self.model).tables, self.scale)

        return concatenate(list(parallel_map(rows, parts)))

    def _write(self, core: _Core, trie: Trie | None, writer: ModuleType) -> PackedModel:
        """Without a `trie`, the core is the whole model."""
        entry: dict[str, Any] = self.packing.entry | {
            "format": writer.FORMAT,
            "core": None,
            "words": None,
            "shards": [],
        }
        packed = PackedModel(entry, {})
        head, unigram = self.vocabulary.head(core.words), self.unigram[: core.words]
        core_file = writer.core_file(self.header, head, unigram, core.trie)
        entry["core"] = packed.add_file("core", writer.SUFFIX, core_file)
        if trie is None:
            return packed
        words_file = writer.words_file(self.vocabulary, self.unigram)
        entry["words"] = packed.add_file("words", writer.SUFFIX, words_file)
        return self._with_shards(packed, trie, writer)

    def _with_shards(self, start: PackedModel, trie: Trie, writer: ModuleType) -> PackedModel:
        shards = list(cut_into_shards(trie))
        packed = PackedModel(start.entry | {"shards": []}, dict(start.files))
        written = parallel_map(partial(writer.rows_file, self.vocabulary), shards)
        for shard, data in zip(shards, written, strict=True):
            file = packed.add_file(f"rows{len(packed.entry['shards'])}", writer.SUFFIX, data)
            packed.entry["shards"].append(file | {"first": int(shard[0].oldest[0])})
        return packed
