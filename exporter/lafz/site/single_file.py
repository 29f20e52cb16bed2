"""The site as one HTML file. `file://` allows no fetch and no module files, so the page carries both.

Scripts become `data:` addresses. Models lie in the page as base64, behind a `fetch` that answers from there.
"""

from base64 import b64encode
from functools import partial

from lafz.site.assets import TEMPLATES, Files, render
from lafz.site.bundling import Bundler
from lafz.site.contents import Contents, Page, model_files, unused_folders
from lafz.site.modules import stripped
from lafz.site.ownership import seal


def single_files(contents: Contents) -> Files:
    """One file for each page, holding that page's models."""
    return {
        page.path: seal(contents.render(page, partial(_head, contents, page), single_file=True).encode())
        for page in contents.pages
    }


def _head(contents: Contents, page: Page, entry: str) -> str:
    bundler = Bundler(_script_address, unused_folders(page.models))
    font = contents.font
    return render(
        "single-file-head.html",
        script=_script_address(entry, bundler.script(entry)),
        files={path: b64encode(data).decode() for path, data in model_files(page.models).items()},
        fetcher=stripped("offline/embedded-files.js"),
        icon=_data_address("image/svg+xml", (TEMPLATES / "icons/lafz.svg").read_bytes()),
        font=font and _data_address(f"font/{font.kind}", font.data),
    )


def _script_address(module: str, script: str) -> str:
    # Nothing resolves against a data: address, so the site's root is the page's own folder.
    script = script.replace("import.meta.url", "document.baseURI")
    # Without a name, an error would quote the whole address.
    return _data_address("text/javascript;charset=utf-8", f"{script}//# sourceURL={module}".encode())


def _data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
