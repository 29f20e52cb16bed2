"""The word-level hidden Markov model: a state is a reading with or without its ezafe, decoded by Viterbi.

A state costs what the lexicon and the ezafe model say. A step costs what the word pairs say, less
what they say of the two words' usual readings: the ezafe model has already weighed those.
"""

from typing import NamedTuple

from lafz.vocalizer.candidates import Candidate
from lafz.vocalizer.costs import Costs

EZAFE_TOKEN = "+"
RARE_TOKEN = "*"

_STRONGEST_LINK = 25


class _Path(NamedTuple):
    cost: int
    token: int
    usual: int
    """The token that would stand here if the word had its usual reading."""
    candidate: Candidate | None
    before: "_Path | None"


class WordModel:
    def __init__(self, costs: Costs, weight: int) -> None:
        """`weight` is how far word pairs are trusted, in tenths."""
        self._costs = costs
        self._weight = weight
        self._ezafe = costs.find(EZAFE_TOKEN)
        self._rare = costs.find(RARE_TOKEN)

    def choose(self, words: list[list[Candidate]], ezafe_odds: list[int]) -> list[Candidate]:
        edge = self._costs.boundary
        paths = [_Path(0, edge, edge, None, None)]
        for candidates, odds in zip(words, ezafe_odds, strict=True):
            paths = self._advance(paths, candidates, odds)
        path = min(paths, key=lambda path: self._step(path, edge, edge))
        chosen = []
        while path.before and path.candidate:
            chosen.append(path.candidate)
            path = path.before
        return chosen[::-1]

    def _advance(self, paths: list[_Path], candidates: list[Candidate], odds: int) -> list[_Path]:
        usual = self._token(candidates[0], self._rare)
        # Pairs know nothing of a rare reading, so it must win on its own cost.
        tokens = [self._token(candidate, usual) for candidate in candidates]
        least_ezafe_link = min(self._link(token, self._ezafe) for token in tokens)
        advanced = []
        for candidate, token in zip(candidates, tokens, strict=True):
            steps = [self._step(path, token, usual) for path in paths]
            before = paths[steps.index(min(steps))]
            cost = min(steps) + 10 * (candidate.cost + max(0, -odds if candidate.ezafe else odds))
            if candidate.ezafe:
                cost += self._link(token, self._ezafe) - least_ezafe_link
                advanced.append(_Path(cost, self._ezafe, self._ezafe, candidate, before))
            else:
                advanced.append(_Path(cost, token, usual, candidate, before))
        return advanced

    def _token(self, candidate: Candidate, otherwise: int) -> int:
        token = self._costs.find(candidate.token)
        return otherwise if token == self._costs.unknown else token

    def _step(self, path: _Path, token: int, usual: int) -> int:
        if (path.token, token) == (path.usual, usual):
            return path.cost
        return path.cost + self._link(path.token, token) - self._link(path.usual, usual)

    def _link(self, before: int, token: int) -> int:
        """Only what the word before changes: a reading's own cost already says how common it is."""
        change = self._costs.cost((before,), token) - self._costs.cost((), token)
        return self._weight * min(change, _STRONGEST_LINK)
