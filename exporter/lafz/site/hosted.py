"""The site as a folder for a static host."""

from functools import partial

from lafz.site.assets import TEMPLATES, WEB, Files, fingerprint, render
from lafz.site.bundling import Bundler
from lafz.site.contents import Contents, Page, model_files, unused_folders
from lafz.site.modules import stripped
from lafz.site.offline import app_files, service_worker

_STAMP = b'<meta name="lafz-build" content="%s">'


def hosted_files(contents: Contents, engine_files: Files) -> Files:
    files = model_files(contents.models) | app_files(contents) | engine_files
    if contents.font:
        files[contents.font.path] = contents.font.data

    def place(module: str, script: str) -> str:
        name = "-".join(dict.fromkeys(module.removesuffix(".js").split("/")))
        path = f"{name}-{fingerprint({name: script.encode()})}.js"
        files[path] = script.encode()
        return f"./{path}"

    bundler = Bundler(place, unused_folders(contents.models))

    def head(page: Page, entry: str) -> str:
        return render(
            "head.html",
            script=place(entry, bundler.script(entry)),
            index_version=fingerprint({"index": files["models/index.json"]}),
            core=page.models[0].entry.get("core"),
            font=contents.font and contents.font.path,
        )

    # Other people's pages name these two, so their addresses never change.
    files["lafz.js"] = bundler.script("lafz.js").encode()
    files["embed.js"] = stripped("embed.js").encode()
    pages = {
        page.path: contents.render(page, partial(head, page), single_file=False).encode()
        for page in contents.pages
    }
    if contents.pages[0].kind == "vocalizer":
        pages["vocalizer.html"] = pages["index.html"]

    build = fingerprint(files | pages)
    stamped = {path: html.replace(_STAMP % b"", _STAMP % build.encode()) for path, html in pages.items()}
    worker = service_worker(build, list(pages), files, contents.models)
    return files | stamped | {"sw.js": worker} | _host_files()


def _host_files() -> Files:
    return {
        ".nojekyll": b"",
        "404.html": (TEMPLATES / "404.html").read_bytes(),
        "_headers": (TEMPLATES / "_headers").read_bytes(),
        "lafz.d.ts": (WEB / "lafz.d.ts").read_bytes(),
    }
