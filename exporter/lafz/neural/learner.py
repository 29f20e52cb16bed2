"""One step of learning: Adam for the LSTM, and a sparse update for the table's rows that it touched."""

from typing import Any

import torch
from torch import Tensor

from lafz.neural.lexicon import BLANK_ROW
from lafz.neural.network import Network, State, Words
from lafz.neural.schedule import Schedule
from lafz.neural.softmax import Sampler, losses

_SAMPLE = 1023
_RATE_TIMES_UNITS = 1.9
_WEIGHT_DECAY = 0.05
_TABLE_RATE = 0.015
_TABLE_MEMORY = 0.999


def has_bfloat16(device: torch.device) -> bool:
    """Whether the processor multiplies bfloat16 itself. Emulated, it is slower than float32."""
    capabilities = torch.cpu.get_capabilities()
    return device.type == "cpu" and any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))


class Learner:
    def __init__(self, network: Network, words: Words) -> None:
        self.network = network
        self._words = words
        self._sampler = Sampler(words.log_prior, _SAMPLE)
        self._adam = torch.optim.AdamW(
            network.parameters(), betas=(0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True
        )
        self._row_squares = torch.zeros_like(network.table[:, 0])
        self._dtype = torch.bfloat16 if has_bfloat16(network.table.device) else torch.float32

    def step(self, ids: Tensor, state: State | None, schedule: Schedule) -> State:
        """Learn that each row of `ids`, [time + 1, lane], follows those above it."""
        sample = self._sampler.draw()
        rows = self._words.rows[torch.cat([ids.flatten(), sample.ids])]
        embeddings = self.network.embed(rows).requires_grad_()
        tokens, sampled = torch.split(embeddings, [ids.numel(), len(sample.ids)])
        tokens = tokens.view(*ids.shape, -1).to(self._dtype)
        with torch.autocast("cpu", enabled=self._dtype == torch.bfloat16):
            contexts, last_state = self.network.forward(tokens[:-1], state, schedule.dropout)
        target_logits = (contexts * tokens[1:]).sum(2) + self._words.log_prior[ids[1:]]
        loss = losses(contexts.flatten(0, 1), ids[1:].flatten(), target_logits.flatten(), sample, sampled)
        torch.autograd.backward(loss.mean())

        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1)
        self._adam.param_groups[0]["lr"] = schedule.rate * min(
            0.01, _RATE_TIMES_UNITS / self.network.shape.units
        )
        self._adam.step()
        self._adam.zero_grad()
        assert embeddings.grad is not None
        self._update_table(rows, embeddings.grad, schedule)
        return last_state

    def _update_table(self, rows: Tensor, gradients: Tensor, schedule: Schedule) -> None:
        """RMSProp with one mean square for each row."""
        table = self.network.table
        touched, places = torch.unique(rows, return_inverse=True)
        gradient = table.new_zeros(len(touched), table.shape[1])
        for column in places.T:
            gradient.index_add_(0, column, gradients)
        self._row_squares *= _TABLE_MEMORY
        self._row_squares[touched] += (1 - _TABLE_MEMORY) * gradient.square().mean(1)
        squares = self._row_squares[touched] / (1 - _TABLE_MEMORY ** (schedule.steps + 1))
        table.index_add_(
            0, touched, gradient * (squares[:, None] + 1e-16).rsqrt(), alpha=-_TABLE_RATE * schedule.rate
        )
        table[BLANK_ROW] = 0

    def sensitivities(self) -> dict[str, Tensor]:
        """By matrix and row: the recent mean squared gradient, which tells how much rounding will hurt."""
        squares = {
            name: self._adam.state[matrix]["exp_avg_sq"].mean(1)
            for name, matrix in self.network.named_parameters()
            if matrix.dim() == 2
        }
        return {name: rows.cpu() for name, rows in (squares | {"table": self._row_squares}).items()}

    def state_dict(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "adam": self._adam.state_dict(),
            "squares": self._row_squares,
        }

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        self.network.load_state_dict(saved["network"])
        self._adam.load_state_dict(saved["adam"])
        self._row_squares.copy_(saved["squares"])
