"""`lafz.build`: corpora, a lafz.toml or an ARPA file -> a site."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from lafz.errors import LafzError
from lafz.options import Location, ModelOptions, SiteOptions, Source
from lafz.pack.arpa.detect import is_arpa
from lafz.progress import Progress, silent
from lafz.site import check_output, write_site
from lafz.training import TrainedModel, train

_SOURCE_KEYS = {"encoding", "column"}
_SITE_KEYS = {field.name for field in fields(SiteOptions)}
_MODEL_KEYS = {field.name for field in fields(ModelOptions)} - {"sources"}


@dataclass(frozen=True)
class Build:
    path: Path
    """The folder to upload, or the single file."""
    models: list[TrainedModel]


def build(
    corpus: Location | Source | Iterable[Location | Source],
    output: Location | None = None,
    *,
    progress: Progress = silent,
    **options: Any,
) -> Build:
    """Train on a corpus and write a static site to `output`.

    The options are those of `lafz build`, with underscores: `language="sd"`, `min_count=2`, `size="1MB"`.
    Beside a lafz.toml, they override the file for every model.
    """
    corpora = [corpus] if isinstance(corpus, str | os.PathLike | Source) else list(corpus)
    models, site, configured_output = _plan(corpora, _typed(options))
    folder = configured_output if output is None else Path(output)
    if folder is None:
        raise LafzError("Say where the site should go, with -o SITE.")
    _check_combination(models, site)
    check_output(folder, site)
    trained = [_make(model, options.get("order"), progress) for model in models]
    progress("Writing", 0, None)
    return Build(write_site(folder, [model.packed for model in trained], site), trained)


def _make(options: ModelOptions, given_order: int | None, progress: Progress) -> TrainedModel:
    if any(is_arpa(source.location) for source in options.sources):
        from lafz.importing import import_arpa

        return import_arpa(options, progress, highest_order=given_order)
    return train(options, progress)


def _plan(
    corpora: Sequence[Location | Source], options: Mapping[str, Any]
) -> tuple[list[ModelOptions], SiteOptions, Path | None]:
    def those(keys: set[str]) -> dict[str, Any]:
        return {key: value for key, value in options.items() if key in keys}

    sources = [item if isinstance(item, Source) else Source(os.fspath(item)) for item in corpora]
    if any(source.location.lower().endswith(".toml") for source in sources):
        if len(sources) > 1:
            raise LafzError("A lafz.toml lists its own sources: give it alone.")
        from lafz.config import read_config

        models, site, output = read_config(Path(sources[0].location))
    else:
        models, site, output = [ModelOptions(tuple(sources))], SiteOptions(), None
    models = [
        replace(
            model,
            sources=tuple(replace(source, **those(_SOURCE_KEYS)) for source in model.sources),
            **those(_MODEL_KEYS - _SITE_KEYS),
        )
        for model in models
    ]
    return models, replace(site, **those(_SITE_KEYS)), output


def _check_combination(models: Sequence[ModelOptions], site: SiteOptions) -> None:
    if any(model.on_demand for model in models) and (site.single_file or site.engine == "pyodide"):
        other = "--single-file" if site.single_file else "--engine pyodide"
        raise LafzError(f"{other} loads the whole model, so it cannot go with --on-demand.")
    if any(model.neural for model in models) and site.engine == "pyodide":
        raise LafzError("The Pyodide engine runs only the n-gram model, so it cannot go with --neural.")


def _typed(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, as the option classes hold them."""
    known = _SOURCE_KEYS | _SITE_KEYS | _MODEL_KEYS
    if unknown := sorted(options.keys() - known):
        raise LafzError(f"Unknown option {unknown[0]!r}. The options are: {', '.join(sorted(known))}.")
    converters: dict[str, Any] = {
        "font": Path,
        "pyodide_folder": Path,
        "language": os.fspath,
        "tune_on": os.fspath,
        "weights": tuple,
        "block_lists": lambda paths: tuple(map(Path, paths)),
    }
    return {
        key: converters[key](value) if key in converters else value
        for key, value in options.items()
        if value is not None
    }
