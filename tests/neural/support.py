"""A language in which a trigram is blind, and ways to question a network from both sides."""

import random

import torch

from lafz.neural.network import Words
from lafz.text.tokens import BREAK, UNKNOWN_ID
from tests.support import generated_words

STEMS = [word + "b" for word in generated_words(12)]
FILLERS = ["the", "of", "and", "to", "Oslo", "𐐨𐐩𐐪𐐫"]
ENDINGS = ["ing", "ous", "ful"]


def agreeing_text(sentences, seed=0):
    """A sentence's long words all share an ending, and two short words stand between each pair of them."""
    chance = random.Random(seed)
    weights = [1 / rank for rank in range(1, len(STEMS) + 1)]
    lines = []
    for _ in range(sentences):
        ending = chance.choice(ENDINGS)
        stems = chance.choices(STEMS, weights, k=4)
        lines.append(
            " ".join(f"{stem}{ending} {' '.join(chance.choices(FILLERS, k=2))}" for stem in stems) + ".\n"
        )
    return "".join(lines)


@torch.no_grad()
def torch_probabilities(network, rows_of, predictor, text):
    """The plain softmax over every word id after this text, which must not end inside a word."""
    vocabulary, spelling = predictor.vocabulary, predictor.model.spelling
    tokens = [BREAK, *predictor.tokenizer.tokens(text)]
    ids = predictor.ids(tokens)
    read = [
        token if word == UNKNOWN_ID else vocabulary.words[word]
        for token, word in zip(tokens, ids, strict=True)
    ]
    contexts, _ = network(network.embed(torch.tensor(rows_of(read, spelling)))[:, None])
    words = Words.of(rows_of(vocabulary.words, spelling), vocabulary.counts, torch.device("cpu"))
    return (network.embed(words.rows) @ contexts[-1, 0] + words.log_prior).softmax(0).numpy()
