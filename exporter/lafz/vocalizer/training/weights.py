"""How much each source of evidence counts for a reading, in each variety."""

from collections import defaultdict
from collections.abc import Mapping

from lafz.vocalizer.candidates import Candidate
from lafz.vocalizer.script import Word
from lafz.vocalizer.sounds import Sounds
from lafz.vocalizer.training.iranian import nearly, to_iranian, to_tajik
from lafz.vocalizer.training.lexicon_files import Lexicons
from lafz.vocalizer.training.marked import Heard
from lafz.vocalizer.training.spelling import Spelled

# In sightings of the Iranian marked text.
_LISTED = 0.7
_UNCERTAIN = 0.05
_TAJIK_SIGHTING = 0.01
_CONTRADICTED = 0.1
"""What is left of a Tajik reading's weight where the Iranian evidence has only others."""
_UNHEARD_IN_IRAN = 0.3


class Tally(dict[Sounds, float]):
    """How often each reading of one spelling was met, in sightings or fractions of one."""

    def __missing__(self, sounds: Sounds) -> float:
        return 0.0

    def total(self) -> float:
        return sum(self.values())

    def ranked(self) -> list[Sounds]:
        return sorted(self, key=lambda sounds: -self[sounds])

    def nearest(self, sounds: Sounds) -> Sounds:
        """The commonest reading that nearly matches, or else the one given."""
        return next((other for other in self.ranked() if nearly(other) == nearly(sounds)), sounds)


Weights = dict[str, Tally]


def tajik_weights(
    spelled: dict[str, list[Spelled]], counts: Mapping[str, float], persian_counts: Mapping[str, float]
) -> Weights:
    """A spelling's Persian sightings lift all its readings alike, so the lexicon keeps what Persian needs."""
    weights: Weights = defaultdict(Tally)
    for word, spellings in spelled.items():
        for spelling, sounds, share in spellings:
            weights[spelling][sounds] += counts[word] * share
    for spelling, readings in weights.items():
        lift = 1 + persian_counts.get(spelling, 0) / readings.total()
        for sounds in readings:
            readings[sounds] *= lift
    return dict(weights)


def iranian_evidence(lexicons: Lexicons, heard: dict[Word, Heard], counts: Mapping[Word, int]) -> Weights:
    weights: Weights = defaultdict(Tally)
    for spelling, readings in lexicons.readings.items():
        for sounds in readings:
            weights[spelling][sounds] += _LISTED
    for word, (candidate, certain) in heard.items():
        spelling, sounds = _without_written_ezafe(word.spelling, candidate)
        weights[spelling][sounds] += counts[word] * (1 if certain else _UNCERTAIN)
    return dict(weights)


def iranian_weights(tajik: Weights, evidence: Weights) -> Weights:
    """Tajik sightings go to the attested reading that they nearly match, which tells how common that is."""
    weights: Weights = defaultdict(
        Tally, {spelling: Tally(readings) for spelling, readings in evidence.items()}
    )
    for spelling, readings in tajik.items():
        attested = evidence.get(spelling, Tally())
        for tajik_sounds, weight in readings.items():
            if converted := to_iranian(spelling, tajik_sounds):
                sounds = attested.nearest(converted)
                trust = _CONTRADICTED if attested and sounds not in attested else 1
                weights[spelling][sounds] += weight * trust * _TAJIK_SIGHTING
    return dict(weights)


def with_iranian_evidence(tajik: Weights, evidence: Weights) -> Weights:
    """Tajik weights, leaning to the readings that Persian text has, and with the words that only it has."""
    weights = dict(tajik)
    for spelling, attested in evidence.items():
        readings = weights[spelling] = Tally(tajik.get(spelling, {}))
        for sounds in readings:
            converted = to_iranian(spelling, sounds)
            readings[sounds] *= (
                1 if converted and attested.nearest(converted) in attested else _UNHEARD_IN_IRAN
            )
        best = attested.ranked()[0]
        if not readings and (converted := to_tajik(spelling, best)):
            readings[converted] = attested[best]
    return {spelling: readings for spelling, readings in weights.items() if readings}


def _without_written_ezafe(spelling: str, candidate: Candidate) -> tuple[str, Sounds]:
    """دریای is a sighting of دریا."""
    written = (
        candidate.ezafe and candidate.sounds[-1] == "y" and candidate.token == "".join(candidate.sounds[:-1])
    )
    return (spelling[:-1], candidate.sounds[:-1]) if written else (spelling, candidate.sounds)
