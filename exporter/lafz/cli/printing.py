"""What several commands print or read alike."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lafz.errors import LafzError
from lafz.progress import Progress

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_LOG_SECONDS = 15.0


def format_bytes(size: int) -> str:
    return f"{size / 1e6:.2f} MB" if size >= 1e6 else f"{size / 1e3:.1f} KB"


def answer_lines(text: str | None, answer: Callable[[str], str]) -> None:
    """Answer the text, or without one each line of standard input, at once."""
    if text is not None:
        print(answer(text))
        return
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            question = line.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise LafzError(f"Line {number} of standard input is not UTF-8 text.") from error
        print(answer(question.removesuffix("\n").removesuffix("\r")), flush=True)


@contextmanager
def progress_line() -> Iterator[Progress]:
    """On standard error: one line redrawn on a terminal, an occasional line in a log, none for quick work."""
    on_terminal = sys.stderr.isatty()
    due = time.monotonic() + _QUIET_SECONDS
    width = 0

    def show(stage: str, done: int, total: int | None) -> None:
        nonlocal due, width
        if time.monotonic() < due:
            return
        due = time.monotonic() + (_REDRAW_SECONDS if on_terminal else _LOG_SECONDS)
        line = f"{stage}: {done / total:.0%}" if total else f"{stage}: {done:,}" if done else f"{stage}..."
        print(
            f"\r{line:{width}}" if on_terminal else line,
            end="" if on_terminal else "\n",
            file=sys.stderr,
            flush=True,
        )
        width = len(line)

    try:
        yield show
    finally:
        if on_terminal and width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr)
