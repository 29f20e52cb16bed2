"""The softmax over the whole vocabulary, estimated from a sample of it that a batch shares."""

from dataclasses import dataclass

import torch
from torch import Tensor

_NEVER = -1e4


@dataclass(frozen=True)
class Sample:
    ids: Tensor
    """Rising. Padded in front with word 0, at least once: that column takes each token's own word."""
    bias: Tensor
    """Log prior less the log of the chance to be drawn, so that the normaliser's estimate is unbiased."""


class Sampler:
    """Draws each word independently, the common ones always. Samples of one size reuse their kernels."""

    def __init__(self, log_prior: Tensor, size: int) -> None:
        self._log_prior = log_prior
        self._size = min(size, len(log_prior))
        weight = (0.75 * log_prior).exp()
        expected = size if size >= len(log_prior) else size - 2 * size**0.5
        self._chance = torch.ones_like(weight)
        if expected < len(log_prior):
            for _ in range(40):
                weight *= expected / weight.clamp(max=1).sum()
            self._chance = weight.clamp(max=1)

    def draw(self) -> Sample:
        drawn = (torch.rand_like(self._chance) < self._chance).nonzero()[: self._size, 0]
        bias = self._log_prior[drawn] - self._chance[drawn].log()
        padding = (self._size + 1 - len(drawn), 0)
        return Sample(
            torch.nn.functional.pad(drawn, padding), torch.nn.functional.pad(bias, padding, value=_NEVER)
        )


def losses(
    contexts: Tensor, targets: Tensor, target_logits: Tensor, sample: Sample, embeddings: Tensor
) -> Tensor:
    """-ln p(target) for each context. `embeddings` are the sample's."""
    logits = torch.addmm(sample.bias.to(contexts.dtype), contexts, embeddings.to(contexts.dtype).T)
    # A target that was drawn too must count only once.
    columns = (torch.searchsorted(sample.ids, targets.contiguous(), right=True) - 1) % len(sample.ids)
    columns *= sample.ids[columns] == targets
    logits[torch.arange(len(targets), device=targets.device), columns] = _NEVER
    logits[:, 0] = target_logits
    return -logits.log_softmax(1)[:, 0].float()
