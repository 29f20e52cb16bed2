"""Which spellings of one search key are words of their own.

`the`, `The` and `THE` are one word; `us` and `US`, `its` and `it's`, هُن and هِن are two each.
"""

from functools import lru_cache

from lafz.text.spelling import APOSTROPHE, CAPITAL, Details, Spelling

LEAST_SHARE = 0.03
"""Of a key's sightings, for a spelling with an apostrophe or capitals throughout."""
_INITIAL_CAPITAL_SHARE = 0.15
"""Higher, because titles and quotations capitalise any word."""
_PLAIN_SHARE = 0.2
"""Higher still, because hasty writers leave out capitals and apostrophes: `i`, `dont`."""


def distinct_words(
    sightings: dict[str, float], spelling: Spelling, *, least: int, common: float
) -> list[str]:
    """The spellings to keep, the usual one first. `sightings` is sorted, the most frequent first.

    A further spelling needs `least` sightings and a fair share of all. An optional mark is mostly
    left out, so a marked spelling instead needs `common` sightings and a rival with another mark.
    """
    spelled: dict[Details, str] = {}
    counts: dict[Details, int] = {}
    for word, count in sightings.items():
        details = spelling.details(word)
        spelled.setdefault(details, word)
        counts[details] = counts.get(details, 0) + round(count)
    usual, *others = spelled
    total = sum(counts.values())
    marked = [details for details in spelled if _marks(details) and counts[details] >= common]
    kept = [usual]
    for details in others:
        if _marks(details) != _marks(usual):
            apart = details in marked and any(_clash(details, rival) for rival in marked)
        else:
            apart = counts[details] >= max(least, _needed_share(details - usual) * total)
        if apart:
            kept.append(details)
    return [spelled[details] for details in kept]


def _needed_share(added: Details) -> float:
    if not added:
        return _PLAIN_SHARE
    return _INITIAL_CAPITAL_SHARE if added == {(1, CAPITAL)} else LEAST_SHARE


@lru_cache(1024)
def _marks(details: Details) -> Details:
    return frozenset(detail for detail in details if detail[1] not in (CAPITAL, APOSTROPHE))


def _clash(one: Details, other: Details) -> bool:
    """Whether the two put different marks on the same letter."""
    only_one, only_other = _marks(one - other), _marks(other - one)
    return bool({letter for letter, _ in only_one} & {letter for letter, _ in only_other})
