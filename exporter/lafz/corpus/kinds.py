"""What a file's name says about it."""

from pathlib import PurePath

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
ZIPPED_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp")

FORMAT_OF_SUFFIX = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".docx": "docx",
    ".csv": "table",
    ".tsv": "table",
    ".jsonl": "json",
    ".ndjson": "json",
    ".json": "json",
    ".xml": "xml",
}

UNKNOWN_FORMAT = "it is not a kind of file that lafz reads"
SITE_INDEX = "models/index.json"

_SCANNED_SUFFIXES = {*FORMAT_OF_SUFFIX, *COMPRESSED_SUFFIXES, ".zip", ".tar", ".tgz", ""}


def is_hidden(name: str) -> bool:
    """Dot files, Word's lock files, and the folder that macOS adds to a zip."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def reason_to_skip(path: PurePath) -> str | None:
    """Why a scan passes over a file, given by its path from the scanned folder or archive."""
    if any(is_hidden(part) for part in path.parts if part != ".."):
        return "it is hidden"
    suffix = path.suffix.lower()
    return None if suffix in _SCANNED_SUFFIXES or suffix[1:].isdigit() else UNKNOWN_FORMAT


def site_folder_of(member: str) -> str | None:
    """The folder of the lafz site whose index this archive member is."""
    return member.removesuffix(SITE_INDEX) if member.endswith("/" + SITE_INDEX) else None
