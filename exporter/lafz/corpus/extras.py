"""Libraries that only some formats need."""

from importlib.util import find_spec

from lafz.errors import LafzError

_MODULE_OF_EXTRA = {"html": "resiliparse", "docx": "docx", "wikipedia": "mwparserfromhell"}


def require_extra(extra: str, name: str) -> None:
    if find_spec(_MODULE_OF_EXTRA[extra]) is None:
        raise LafzError(
            f'Reading {name} needs the {extra} extra. Install it with: pip install "lafz[{extra}]"'
        )
