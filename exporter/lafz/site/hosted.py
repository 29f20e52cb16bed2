"""The site as a folder for a static host."""

from lafz.site.assets import TEMPLATES, WEB, Files, fingerprint, render
from lafz.site.contents import Contents, Page, model_files, unused_folders
from lafz.site.offline import app_files, service_worker
from lafz.site.scripts import PUBLIC_MODULES, Scripts

# A page must be rendered to learn its entry module, and its head needs the addresses of all the modules.
_HEAD_MARK = "<!--head-->"


def hosted_files(contents: Contents, engine_files: Files) -> Files:
    entries: list[str] = []

    def mark_head(entry: str) -> str:
        entries.append(entry)
        return _HEAD_MARK

    drafts = {page.path: contents.render(page, mark_head, single_file=False) for page in contents.pages}
    scripts = Scripts([*PUBLIC_MODULES, *entries], unused_folders(contents.models))
    files = model_files(contents.models) | scripts.files() | app_files(contents) | engine_files
    if contents.font:
        files[contents.font.path] = contents.font.data

    build = fingerprint(files | {path: draft.encode() for path, draft in drafts.items()})
    pages = {
        page.path: drafts[page.path]
        .replace(_HEAD_MARK, _head(contents, page, scripts, entry, build))
        .encode()
        for page, entry in zip(contents.pages, entries, strict=True)
    }
    if contents.pages[0].kind == "vocalizer":
        pages["vocalizer.html"] = pages["index.html"]
    worker = service_worker(build, list(pages), files, contents.models)
    return files | pages | {"sw.js": worker} | _host_files()


def _head(contents: Contents, page: Page, scripts: Scripts, entry: str, build: str) -> str:
    return render(
        "head.html",
        build=build,
        modules=[scripts.address(path) for path in scripts.first_load(entry)],
        core=page.models[0].entry.get("core"),
        font=contents.font and contents.font.path,
    )


def _host_files() -> Files:
    return {
        ".nojekyll": b"",
        "404.html": (TEMPLATES / "404.html").read_bytes(),
        "_headers": (TEMPLATES / "_headers").read_bytes(),
        "lafz.d.ts": (WEB / "lafz.d.ts").read_bytes(),
    }
