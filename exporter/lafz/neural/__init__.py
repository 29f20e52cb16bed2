"""A small recurrent network that the browser mixes with the n-gram. Only `--neural` imports it."""

import os
from importlib.util import find_spec

from lafz.errors import LafzError

if find_spec("torch") is None:
    raise LafzError("A neural model needs PyTorch. Install it with: pip install 'lafz[neural]'")

# Each step maps the LSTM's workspace afresh. In small pages, that takes a sixth of the training time.
os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
