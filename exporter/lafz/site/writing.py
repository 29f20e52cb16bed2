"""From models and options to a finished site on disk."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lafz.errors import LafzError
from lafz.options import SiteOptions
from lafz.pack.packed import PackedModel
from lafz.reader.index import files_of, read_index, site_files
from lafz.site.assets import Files
from lafz.site.contents import Contents
from lafz.site.font import read_font
from lafz.site.hosted import hosted_files
from lafz.site.output import HOST_FILES, refuse_conflicts, replace_page, replace_site
from lafz.site.ownership import Ledger, is_sealed
from lafz.site.single_file import single_files

_FIXED_NAMES = ("index.html", "lafz.js", "embed.js", "sw.js", "manifest.webmanifest", "models/index.json")


def check_output(output: Path, options: SiteOptions | None = None) -> None:
    """Refuse now, before any training, what `write_site` would refuse after it."""
    options = options or SiteOptions()
    if _names_a_page(output, options):
        refuse_conflicts(output.parent, [output.name], Ledger())
    else:
        ledger = Ledger.read(output)
        names = {"index.html"} if options.single_file else {*_FIXED_NAMES, *ledger.checksums} - {*HOST_FILES}
        refuse_conflicts(output, sorted(names), ledger)
    nearest = next(path for path in (output, *output.absolute().parents) if path.is_dir())
    if not os.access(nearest, os.W_OK):
        raise LafzError(f"You may not write to {nearest}. Build somewhere else.")
    if options.font:
        read_font(options.font)
    if options.engine == "pyodide":
        from lafz.site.pyodide_runtime import runtime_files

        runtime_files(options.pyodide_folder)


def write_site(
    output: Path, models: Sequence[PackedModel], options: SiteOptions, *, keep_others: bool = False
) -> Path:
    """Write the site, and return what to open: its folder, or the single file.

    With `keep_others`, the models and options of the site that is there stay, unless given anew.
    """
    if keep_others:
        models = _with_kept_models(output, models)
        options = _with_kept_options(output, options)
    for name, count in Counter(model.entry["name"].lower() for model in models).items():
        if count > 1:
            raise LafzError(f"Two models are named {name!r}. Give each its own name.")
    if options.engine == "pyodide":
        from lafz.site.pyodide_engine import with_pyodide

        models, engine_files = with_pyodide(models, options.pyodide_folder)
    else:
        engine_files = _kept_engine_files(output, models)
    contents = Contents(models, options.title, read_font(options.font) if options.font else None)

    if _names_a_page(output, options):
        replace_page(output, single_files(contents)["index.html"])
        return output
    if options.single_file:
        replace_site(output, single_files(contents), None)
        return output / "index.html"
    settings = {"title": options.title, "font": contents.font and contents.font.path}
    replace_site(output, hosted_files(contents, engine_files), settings)
    return output


def _names_a_page(output: Path, options: SiteOptions) -> bool:
    return options.single_file and output.suffix.lower() == ".html" and not output.is_dir()


def _with_kept_models(output: Path, models: Sequence[PackedModel]) -> list[PackedModel]:
    if is_sealed(output) or is_sealed(output / "index.html"):
        raise LafzError(
            f"{output} is a single-file site, to which no model can be added. Build somewhere else."
        )
    if not (output / "models" / "index.json").exists():
        return list(models)
    read = site_files(output)
    replaced = {(model.entry["kind"], model.entry["name"]) for model in models}
    kept = [
        PackedModel(entry, {file["path"]: read(file) for file in files_of(entry)})
        for entry in read_index(output)
        if (entry["kind"], entry["name"]) not in replaced
    ]
    return [*kept, *models]


def _kept_engine_files(output: Path, models: Sequence[PackedModel]) -> Files:
    read = site_files(output)
    return {
        path: read({"path": f"../{path}", "integrity": checksum})
        for model in models
        if "pyodide" in model.entry
        for path, checksum in model.entry["pyodide"]["checksums"].items()
    }


def _with_kept_options(output: Path, options: SiteOptions) -> SiteOptions:
    settings = Ledger.read(output).settings
    font = output / settings["font"] if settings.get("font") else None
    return replace(options, title=options.title or settings.get("title"), font=options.font or font)
