"""The letter-level hidden Markov model: a state is a letter with its sound, decoded by beam Viterbi."""

from operator import itemgetter
from typing import NamedTuple

from lafz.vocalizer.costs import Costs
from lafz.vocalizer.sounds import Reading, Sounds, SoundTable

_BEAM = 10
_WIDEST_GAP = 80
"""A path this much dearer than the best is dropped."""
_UNSEEN = 100


class _Path(NamedTuple):
    cost: int
    history: tuple[int, ...]
    sound: str
    before: "_Path | None"


class LetterModel:
    def __init__(self, table: SoundTable, costs: Costs) -> None:
        self._table = table
        self._costs = costs

    def guess(self, letters: str, marks: tuple[str, ...]) -> list[Reading]:
        """The likeliest readings of merged letters that fit the marks, the best first."""
        costs = self._costs
        paths = [_Path(0, (costs.boundary,), "", None)]
        for letter, given in zip(letters, marks, strict=True):
            paths = self._extend(paths, self._states(letter, given))
        readings = [
            Reading(_sounds(path), path.cost + costs.cost(path.history, costs.boundary)) for path in paths
        ]
        return sorted(readings, key=lambda reading: reading.cost)

    def _states(self, letter: str, marks: str) -> list[tuple[str, int, int]]:
        """Each sound worth trying, with its token and what it costs whatever comes before."""
        states = []
        for sound in self._table.options[letter]:
            token = self._costs.find(letter + sound)
            unseen = _UNSEEN if token == self._costs.unknown else 0
            states.append((sound, token, unseen + self._table.misfit(letter, sound, marks)))
        least = min(state[2] for state in states)
        return [state for state in states if state[2] <= least + _WIDEST_GAP]

    def _extend(self, paths: list[_Path], states: list[tuple[str, int, int]]) -> list[_Path]:
        steps = [
            (path.cost + own_cost + self._costs.cost(path.history, token), path, sound, token)
            for path in paths
            for sound, token, own_cost in states
        ]
        steps.sort(key=itemgetter(0))
        kept: dict[tuple[int, ...], _Path] = {}
        for cost, before, sound, token in steps:
            if len(kept) == _BEAM or cost > steps[0][0] + _WIDEST_GAP:
                break
            history = (*before.history, token)[1 - self._costs.order :]
            kept.setdefault(history, _Path(cost, history, sound, before))
        return list(kept.values())


def _sounds(path: _Path) -> Sounds:
    sounds = []
    while path.before:
        sounds.append(path.sound)
        path = path.before
    return tuple(reversed(sounds))
