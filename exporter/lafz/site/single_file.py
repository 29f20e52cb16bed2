"""The site as one HTML file. `file://` allows no fetch and no module files, so the page carries both.

Modules become `data:` addresses in an import map, which keeps them modules and lazy ones lazy.
Models lie in the page as base64, behind a `fetch` that answers from there.
"""

from base64 import b64encode
from functools import partial

from lafz.site.assets import TEMPLATES, Files, render
from lafz.site.contents import Contents, Page, model_files, unused_folders
from lafz.site.ownership import seal
from lafz.site.scripts import Scripts, stripped


def single_files(contents: Contents) -> Files:
    """One file for each page, holding that page's models."""
    return {
        page.path: seal(contents.render(page, partial(_head, contents, page), single_file=True).encode())
        for page in contents.pages
    }


def _head(contents: Contents, page: Page, entry: str) -> str:
    scripts = Scripts([entry, "lafz.js"], unused_folders(page.models))
    font = contents.font
    return render(
        "single-file-head.html",
        entry=_specifier(entry),
        imports={_specifier(path): _module_address(scripts, path) for path in scripts.sources},
        files={path: b64encode(data).decode() for path, data in model_files(page.models).items()},
        fetcher=stripped("offline/embedded-files.js"),
        icon=_data_address("image/svg+xml", (TEMPLATES / "icons/lafz.svg").read_bytes()),
        font=font and _data_address(f"font/{font.kind}", font.data),
    )


def _specifier(path: str) -> str:
    return f"lafz/{path}"


def _module_address(scripts: Scripts, path: str) -> str:
    # Nothing resolves against a data: address, so the site's root is the page's own folder.
    source = scripts.rewritten(path, _specifier).replace("import.meta.url", "document.baseURI")
    # The name keeps two modules of equal text from becoming one.
    return _data_address("text/javascript;charset=utf-8", f"{source}\n//# sourceURL={path}".encode())


def _data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
