"""What makes a site an installable app that works offline: manifest, icons and service worker."""

from collections.abc import Sequence

import orjson

from lafz.pack.packed import PackedModel
from lafz.reader.index import files_of, integrity
from lafz.site.assets import TEMPLATES, Files
from lafz.site.contents import Contents
from lafz.site.modules import stripped

_ICON_SIZES = (192, 512)
_COLOUR = "#0f6b63"


def app_files(contents: Contents) -> Files:
    icons = {size: f"icons/lafz-{size}.png" for size in _ICON_SIZES}
    manifest = {
        "name": contents.title_of(contents.pages[0]),
        "lang": contents.first_entry.get("language", ""),
        "dir": "auto",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _COLOUR,
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
            for size, path in icons.items()
        ],
    }
    images = {path: (TEMPLATES / path).read_bytes() for path in ("icons/lafz.svg", *icons.values())}
    return {"manifest.webmanifest": orjson.dumps(manifest), **images}


def service_worker(build: str, pages: list[str], files: Files, models: Sequence[PackedModel]) -> bytes:
    """The worker, headed by the list of what it must store. Any change to the site changes its bytes."""
    on_demand = [
        f"models/{shard['path']}"
        for model in models
        if model.entry.get("onDemand")
        for shard in files_of(model.entry["shards"])
    ]
    listing = {
        "id": build,
        "pages": pages,
        "files": {path: integrity(data) for path, data in files.items()},
        "onDemand": on_demand,
    }
    source = stripped("offline/worker/service-worker.js")
    return b"const BUILD=" + orjson.dumps(listing) + b";\n" + source.encode()
