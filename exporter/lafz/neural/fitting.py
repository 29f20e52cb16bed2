"""The training loop: learn, check against held-out text, keep the best weights, save, resume."""

import time
from copy import deepcopy
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from lafz.arrays import Ints
from lafz.neural.checkpoint import read_checkpoint, write_checkpoint
from lafz.neural.learner import Learner
from lafz.neural.lexicon import Lexicon, choose_lexicon
from lafz.neural.network import Network, Words
from lafz.neural.passages import PASSAGE, Passages, side_by_side
from lafz.neural.schedule import Schedule
from lafz.neural.scoring import token_losses
from lafz.neural.shape import Shape
from lafz.progress import Progress
from lafz.text.spelling import Spelling
from lafz.text.tokens import BREAK_ID

_STEP = 32
"""Tokens that a gradient flows back through."""
_CHECK_SECONDS = 90
_FEWEST_CHECKS = 10


@dataclass(frozen=True)
class Material:
    """What a network learns from, as word ids, and the vocabulary that they number."""

    training: Ints
    held_out: Ints
    words: list[str]
    counts: Ints
    spelling: Spelling


@dataclass(frozen=True)
class Trained:
    network: Network
    """As it did best on the held-out text."""
    sensitivities: dict[str, torch.Tensor]
    schedule: Schedule


def fit(material: Material, shape: Shape, minutes: float, checkpoint: Path, progress: Progress) -> Trained:
    """Trains on a GPU if there is one. The result is on the CPU."""
    saved = read_checkpoint(checkpoint)
    with torch.random.fork_rng():
        torch.manual_seed(saved["schedule"]["steps"] if saved else 0)
        run = _Run(material, shape, minutes, saved)
        while run.schedule.done < 1:
            run.learn_until_check(progress)
            run.check()
            write_checkpoint(checkpoint, run.state_dict())
    run.network.load_state_dict(run.best)
    sensitivities = run.learner.sensitivities()
    return Trained(run.network.cpu(), sensitivities, run.schedule)


class _Run:
    def __init__(
        self, material: Material, shape: Shape, minutes: float, saved: dict[str, Any] | None
    ) -> None:
        self._device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
        lexicon = (
            Lexicon(**saved["lexicon"])
            if saved
            else choose_lexicon(material.words, material.spelling, shape.rows)
        )
        self.network = Network(lexicon, shape).to(self._device)
        self._words = Words.of(
            lexicon.rows_in_training(material.words, material.spelling), material.counts, self._device
        )
        self.learner = Learner(self.network, self._words)
        self._passages = Passages(material.training)
        self._held_out = torch.tensor(side_by_side(material.held_out), device=self._device)
        self.schedule = Schedule(**saved["schedule"]) if saved else Schedule(60 * minutes)
        self.best = saved["best"] if saved else deepcopy(self.network.state_dict())
        self._loss: float | None = saved["loss"] if saved else None
        if saved:
            self.learner.load_state_dict(saved["learner"])
        self._started = time.monotonic() - self.schedule.seconds

    def learn_until_check(self, progress: Progress) -> None:
        """Until a pass ends or a check is due."""
        schedule = self.schedule
        due = schedule.seconds + min(_CHECK_SECONDS, schedule.allowed_seconds / _FEWEST_CHECKS)
        stage = "Training the network" + (f" (held-out loss {self._loss:.3f})" if self._loss else "")
        while True:
            progress(stage, int(1000 * schedule.done), 1000)
            self._learn_batch()
            if schedule.done == 1 or schedule.seconds >= due or schedule.passes.is_integer():
                return

    def _learn_batch(self) -> None:
        schedule = self.schedule
        ids = torch.tensor(self._passages.batch(schedule.batches), device=self._device)
        state = None
        for start in range(0, PASSAGE, _STEP):
            state = self.learner.step(ids[start : start + _STEP + 1], state, schedule)
            schedule.steps += 1
        schedule.batches += 1
        schedule.passes = schedule.batches / self._passages.batches_a_pass
        schedule.seconds = time.monotonic() - self._started

    def check(self) -> None:
        is_break = self._held_out == BREAK_ID
        filling = is_break[1:] & is_break[:-1]
        self._loss = float(token_losses(self.network, self._words, self._held_out)[~filling].mean())
        if self.schedule.record(self._loss):
            self.best = deepcopy(self.network.state_dict())

    def state_dict(self) -> dict[str, Any]:
        return {
            "lexicon": asdict(self.network.lexicon),
            "schedule": asdict(self.schedule),
            "learner": self.learner.state_dict(),
            "best": self.best,
            "loss": self._loss,
        }
