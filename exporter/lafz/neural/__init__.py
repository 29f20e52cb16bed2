"""A small recurrent network that the browser mixes with the n-gram. Only `--neural` imports it."""

from importlib.util import find_spec

from lafz.errors import LafzError

if find_spec("torch") is None:
    raise LafzError("A neural model needs PyTorch. Install it with: pip install 'lafz[neural]'")
