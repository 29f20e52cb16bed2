"""Stand-in models, for tests of how a site is written."""

from pathlib import Path

from lafz.options import SiteOptions
from lafz.pack.packed import PackedModel
from lafz.site import write_site

FONT = b"wOF2" + bytes(60)


def stand_in(content="one", name="en", kind="predictor", **entry):
    described = {"title": name, "language": "en", "direction": "ltr", "credits": [], "onDemand": False}
    model = PackedModel({"name": name, "kind": kind, **described, **entry}, {})
    model.entry["core"] = model.add_file("core", ".bin", content.encode())
    model.entry["shards"] = [
        model.add_file("rows", ".bin", f"{content} {number}".encode()) for number in range(2)
    ]
    return model


def write(folder, content="one", **options):
    return write_site(folder, [stand_in(content)], SiteOptions(**options))


def snapshot(folder: Path):
    """Every file's bytes, and None for every folder."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }
