"""Set some sentences aside, to tune on text that was not trained on."""

from collections.abc import Iterable

import numpy as np

from lafz.arrays import Ints
from lafz.spool import Spool
from lafz.text.tokens import BREAK_ID


def set_aside(blocks: Iterable[Ints], *, stretch: int, spacing: int) -> tuple[Spool[Ints], Ints]:
    """The blocks without about `stretch` tokens in every `spacing`, and those tokens: whole sentences."""
    kept: Spool[Ints] = Spool()
    held: list[Ints] = []
    position = spacing // 2
    for block in blocks:
        breaks = np.flatnonzero(block == BREAK_ID)
        # A sentence owns the BREAK before it, so both parts still begin with one.
        chosen = np.repeat((position + breaks[:-1]) % spacing < stretch, np.diff(breaks))
        held.append(block[:-1][chosen])
        if not chosen.all():
            kept.append(block[np.append(~chosen, True)])
        position += len(block)
    return kept, np.concatenate([*held, [BREAK_ID]], dtype=np.int32)
