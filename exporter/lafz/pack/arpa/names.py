"""How tokens are spelled in ARPA. A word that looks like a special token gets a backslash in front."""

from lafz.text.tokens import ADDRESS, BREAK, HANDLE, NUMBER, UNKNOWN

START = "<s>"
END = "</s>"
SCORES_COMMENT = "# lafz: these are scores, not probabilities."

_NAMES = {UNKNOWN: "<unk>", BREAK: END} | {
    token: token.replace(" ", "_") for token in (NUMBER, ADDRESS, HANDLE)
}
_TOKENS = {name: token for token, name in _NAMES.items()} | {START: BREAK, "<UNK>": UNKNOWN}


def arpa_name(token: str) -> str:
    """BREAK is named as a next word. In a history it is START."""
    return "\\" + token if token.lstrip("\\") in _TOKENS else _NAMES.get(token, token)


def token_named(name: str) -> str:
    return _TOKENS.get(name, name[1:]) if name.lstrip("\\") in _TOKENS else name
