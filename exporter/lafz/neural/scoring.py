"""How likely a network finds held-out text."""

import torch
from torch import Tensor

from lafz.neural.network import Network, Words
from lafz.neural.softmax import Sampler, losses

_SAMPLE = 8191
_LANES_AT_ONCE = 8


@torch.no_grad()
def token_losses(network: Network, words: Words, passages: Tensor) -> Tensor:
    """-ln p of each token after the first row of `passages`, [time + 1, lane].

    A large vocabulary is sampled, always alike, so that two scores of one text compare exactly.
    """
    with torch.random.fork_rng():
        torch.manual_seed(0)
        sample = Sampler(words.log_prior, _SAMPLE).draw()
    sampled = network.embed(words.rows[sample.ids])
    scored = []
    for ids in torch.split(passages, _LANES_AT_ONCE, dim=1):
        tokens = network.embed(words.rows[ids])
        contexts, _ = network.forward(tokens[:-1])
        target_logits = (contexts * tokens[1:]).sum(2) + words.log_prior[ids[1:]]
        loss = losses(contexts.flatten(0, 1), ids[1:].flatten(), target_logits.flatten(), sample, sampled)
        scored.append(loss.view_as(target_logits))
    return torch.cat(scored, dim=1)
