"""The forward pass. Twin: web/neural/network.js.

    embedding(word) = the sum of the word's rows in the table
    context         = projection(LSTM(embeddings of the tokens so far))
    p(word)         ∝ count(word) * exp(context · embedding(word))

One table serves input and output, and the counts are the vocabulary's, so they cost no further bytes.
"""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from lafz.arrays import Ints
from lafz.neural.lexicon import BLANK_ROW, Lexicon
from lafz.neural.shape import Shape
from lafz.text.tokens import FIRST_WORD_ID

State = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Words:
    """The vocabulary as the network sees it, by word id."""

    rows: Tensor
    log_prior: Tensor

    @classmethod
    def of(cls, rows: Ints, counts: Ints, device: torch.device) -> "Words":
        """UNKNOWN and BREAK have no counts, so they take the commonest word's."""
        prior = np.maximum(counts, 1).astype(np.float32)
        prior[:FIRST_WORD_ID] = prior[FIRST_WORD_ID]
        return cls(torch.tensor(rows, device=device), torch.tensor(np.log(prior), device=device))


class Network(nn.Module):
    table: Tensor

    def __init__(self, lexicon: Lexicon, shape: Shape) -> None:
        super().__init__()
        self.lexicon = lexicon
        self.shape = shape
        self.lstm = nn.LSTM(shape.width, shape.units)
        self.projection = nn.Linear(shape.units, shape.width)
        self.get_parameter("lstm.weight_ih_l0").data *= 3
        table = 0.07 * torch.randn(len(lexicon), shape.width)
        table[: lexicon.first_word_row] *= 0.3
        table[BLANK_ROW] = 0
        # No parameter: a step touches few of its rows, and the optimiser updates just those.
        self.register_buffer("table", table)

    def embed(self, rows: Tensor) -> Tensor:
        """[..., rows of a word] -> [..., width]."""
        return nn.functional.embedding_bag(rows.flatten(0, -2), self.table, mode="sum").view(
            *rows.shape[:-1], -1
        )

    def forward(
        self, embeddings: Tensor, state: State | None = None, dropout: float = 0
    ) -> tuple[Tensor, State]:
        """[time, lane, width] -> the context after each token, in the same shape, and the last state."""
        outputs, (hidden, cell) = self.lstm(_drop(embeddings, dropout), state)
        return self.projection(_drop(outputs, dropout)), (hidden.detach(), cell.detach())


def _drop(values: Tensor, rate: float) -> Tensor:
    """Dropout with one mask for all of a lane's time steps (Gal and Ghahramani 2016)."""
    return values * nn.functional.dropout(torch.ones_like(values[0]), rate) if rate else values
