"""Whether word pieces pay, against rare words that only share an embedding. Both networks read the same text.

python -m benchmarks.neural_pieces CORPUS --language sd
"""

import argparse
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import torch

from lafz.neural import fitting, schedule
from lafz.neural.holding import hold_out, training_ids
from lafz.neural.lexicon import Lexicon, choose_lexicon
from lafz.neural.network import Words
from lafz.neural.passages import side_by_side
from lafz.neural.scoring import token_losses
from lafz.neural.shape import Shape
from lafz.options import ModelOptions, Source
from lafz.progress import silent
from lafz.text.encoding import encode_corpus

SHAPE = Shape(units=192, width=72, rows=6000)


def held_out_losses(material: fitting.Material, lexicon: Lexicon, passes: int) -> np.ndarray:
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(fitting, "choose_lexicon", return_value=lexicon),
        patch.object(schedule, "_MOST_PASSES", passes),
    ):
        network = fitting.fit(material, SHAPE, 10_000, Path(folder) / "state.pt", silent).network
    rows = lexicon.rows_in_training(material.words, material.spelling)
    words = Words.of(rows, material.counts, torch.device("cpu"))
    return token_losses(network, words, torch.tensor(side_by_side(material.held_out))).numpy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--language")
    parser.add_argument("--passes", type=int, default=1)
    arguments = parser.parse_args()
    corpus = encode_corpus(ModelOptions((Source(arguments.corpus),), language=arguments.language))
    rest, held_out = hold_out(corpus)
    words, spelling = corpus.vocabulary.words, corpus.rules.spelling
    material = fitting.Material(
        training_ids(rest), corpus.ids.convert(held_out), words, corpus.vocabulary.counts, spelling
    )
    passages = side_by_side(material.held_out)
    offered, rare = ~corpus.vocabulary.hidden[passages[1:]], passages >= SHAPE.rows
    print(
        f"| {SHAPE.rows:,} rows | Loss, all words | Rare words | Words after a rare one |\n|---|---|---|---|"
    )
    for name, lexicon in [
        ("Words, and shared rows for rare ones", Lexicon([], words[: SHAPE.rows])),
        ("Words and pieces", choose_lexicon(words, spelling, SHAPE.rows)),
    ]:
        losses = held_out_losses(material, lexicon, arguments.passes)
        means = [f"{losses[offered & chosen].mean():.3f}" for chosen in (offered, rare[1:], rare[:-1])]
        print(f"| {name} | {' | '.join(means)} |", flush=True)


if __name__ == "__main__":
    main()
