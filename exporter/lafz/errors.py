"""The one error that users are meant to see."""


class LafzError(Exception):
    """Something the user can mend. The message names the cause and, where it can, the remedy."""
