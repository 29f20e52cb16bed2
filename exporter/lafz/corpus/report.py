"""What reading a corpus left out or changed, and whom it must credit."""

from dataclasses import dataclass, field

from lafz.errors import LafzError

NAMES_SHOWN = 50


class NotText(LafzError):
    """A file with no text that lafz can read: skipped where a scan found it, an error where it was named."""

    def __init__(self, name: str, reason: str, remedy: str = "") -> None:
        super().__init__(f"{name} cannot be used: {reason}. {remedy}".rstrip())
        self.reason = reason


@dataclass
class Report:
    """Filled in as sources are read."""

    credits: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """File names, by the reason for skipping them."""
    repeated_paragraphs: int = 0
    boilerplate_lines: int = 0
    joined_lines: int = 0

    def skip(self, name: str, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(name)

    def credit(self, text: str) -> None:
        if text not in self.credits:
            self.credits.append(text)

    @property
    def notes(self) -> list[str]:
        """Sentences for the build's summary."""
        notes = [*self.remarks, *self.skip_notes]
        amounts = {"repeated paragraph": self.repeated_paragraphs, "boilerplate line": self.boilerplate_lines}
        if dropped := [counted(amount, noun) for noun, amount in amounts.items() if amount]:
            notes.append(f"Dropped {' and '.join(dropped)} (--keep-repeats keeps them).")
        if self.joined_lines:
            notes.append(f"Joined {counted(self.joined_lines, 'hard-wrapped line')}.")
        return notes

    @property
    def skip_notes(self) -> list[str]:
        return [f"Skipped {listed(names)}: {reason}." for reason, names in self.skipped.items()]


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(names: list[str]) -> str:
    rest = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {rest:,} more" if rest > 0 else "")
