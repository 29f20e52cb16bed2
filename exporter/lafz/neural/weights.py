"""A network -> quantised, compressed files. Read by web/neural/weights.js; specified in docs/neural.md."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
import torch
from torch import Tensor

from lafz.neural.lexicon import Lexicon
from lafz.neural.network import Network
from lafz.pack.packed import PackedModel
from lafz.text.spelling import Spelling

MATRICES = {
    "input": "lstm.weight_ih_l0",
    "recurrent": "lstm.weight_hh_l0",
    "projection": "projection.weight",
    "table": "table",
}
_SHARD_WEIGHTS = 1_000_000
_ROWS_A_CODE = 128
_COARSEST, _FINEST = 2.0**-6, 2.0**-20
_SEARCH_STEPS = 12
_ENTRY_BYTES = 250
_ENTRY_BYTES_A_FILE = 200


@dataclass(frozen=True)
class Matrix:
    """weight[row, column] = values[row, column] * 2 ** (-fineness[row] / 8)."""

    values: Tensor
    fineness: Tensor

    @classmethod
    def of(cls, weights: Tensor, sensitivity: Tensor, tolerance: float) -> "Matrix":
        """Rounding loses sensitivity * step², and bits go furthest when that is equal in all rows."""
        steps = (tolerance / sensitivity.clamp(min=1e-30).sqrt()).clamp(max=float(weights.std()))
        steps = steps.maximum(weights.abs().amax(1) / 127)
        fineness = (-8 * steps.log2()).floor().clamp(0, 255)
        values = (weights * 2 ** (fineness[:, None] / 8)).round().clamp(-127, 127)
        return cls(values.to(torch.int8), fineness.to(torch.uint8))

    def weights(self) -> Tensor:
        return self.values * 2 ** (self.fineness[:, None].float() / -8)

    def shards(self) -> Iterator[bytes]:
        rows = _SHARD_WEIGHTS // self.values.shape[1]
        for values, fineness in zip(
            torch.split(self.values, rows), torch.split(self.fineness, rows), strict=True
        ):
            compressor = zlib.compressobj(wbits=31, memLevel=9, strategy=zlib.Z_HUFFMAN_ONLY)
            blocks = [block.numpy().tobytes() for block in (fineness, *torch.split(values, _ROWS_A_CODE))]
            coded = [compressor.compress(block) + compressor.flush(zlib.Z_BLOCK) for block in blocks]
            yield b"".join(coded) + compressor.flush()


@dataclass(frozen=True)
class StoredNetwork:
    network: Network
    """With exactly the weights that the browser will have."""
    header: bytes
    shards: dict[str, list[bytes]]

    @property
    def size(self) -> int:
        """At least the bytes that `add_to` adds."""
        files = [self.header, *(shard for shards in self.shards.values() for shard in shards)]
        return sum(map(len, files)) + _ENTRY_BYTES + _ENTRY_BYTES_A_FILE * len(files)

    def add_to(self, packed: PackedModel, weight: float) -> None:
        """`weight` is the network's share of the mix."""
        entry: dict[str, Any] = {
            "weight": round(weight, 3),
            "header": packed.add_file("neural", ".bin", self.header),
        }
        for name, shards in self.shards.items():
            entry[name] = [
                packed.add_file(f"{name}{number}", ".bin", shard) for number, shard in enumerate(shards)
            ]
        packed.entry["neural"] = entry


def store(
    network: Network, sensitivities: dict[str, Tensor], words: Sequence[str], spelling: Spelling, room: float
) -> StoredNetwork:
    """The finest quantisation that fits `room` bytes, or else the coarsest. `words` are by id."""
    quantiser = _Quantiser(network, sensitivities, words, spelling)
    fits, too_fine = _COARSEST, _FINEST
    for _ in range(_SEARCH_STEPS):
        tolerance = (fits * too_fine) ** 0.5
        if quantiser.at(tolerance).size <= room:
            fits = tolerance
        else:
            too_fine = tolerance
    return quantiser.at(fits)


class _Quantiser:
    """`sensitivities` are each row's mean squared gradient, by the names of the network's state."""

    def __init__(
        self, network: Network, sensitivities: dict[str, Tensor], words: Sequence[str], spelling: Spelling
    ) -> None:
        self._network = network
        self._sensitivities = sensitivities
        # In the browser, the words with rows of their own are simply the first by id.
        self._lexicon = Lexicon(network.lexicon.pieces, list(words[: len(network.lexicon.words)]))
        self._trained_rows = torch.tensor(network.lexicon.rows_in_training(self._lexicon.words, spelling))
        self._piece_rows = torch.tensor(self._lexicon.rows(self._lexicon.words, spelling)[:, 1:])
        self._header = _header(network, len(words))

    def at(self, tolerance: float) -> StoredNetwork:
        state = self._network.state_dict()
        matrices = {
            name: self._table(tolerance)
            if key == "table"
            else Matrix.of(state[key], self._sensitivities[key], tolerance)
            for name, key in MATRICES.items()
        }
        rounded = Network(self._lexicon, self._network.shape)
        rounded.load_state_dict(
            state | {MATRICES[name]: matrix.weights() for name, matrix in matrices.items()}
        )
        return StoredNetwork(
            rounded, self._header, {name: list(matrix.shards()) for name, matrix in matrices.items()}
        )

    def _table(self, tolerance: float) -> Matrix:
        """A word's own row is what its rounded pieces leave of its embedding, so that their errors cancel."""
        first, sensitivity = self._lexicon.first_word_row, self._sensitivities["table"]
        pieces = Matrix.of(self._network.table[:first], sensitivity[:first], tolerance)
        rests = self._network.embed(self._trained_rows) - pieces.weights()[self._piece_rows].sum(1)
        words = Matrix.of(rests, sensitivity[self._trained_rows[:, 0]], tolerance)
        return Matrix(torch.cat([pieces.values, words.values]), torch.cat([pieces.fineness, words.fineness]))


def _header(network: Network, vocabulary: int) -> bytes:
    state = network.state_dict()
    header = {
        "units": network.shape.units,
        "width": network.shape.width,
        "vocabulary": vocabulary,
        "pieces": network.lexicon.pieces,
        "gateBias": np.round((state["lstm.bias_ih_l0"] + state["lstm.bias_hh_l0"]).tolist(), 3).tolist(),
        "projectionBias": np.round(state["projection.bias"].tolist(), 4).tolist(),
    }
    return zlib.compress(orjson.dumps(header), 9, wbits=31)
