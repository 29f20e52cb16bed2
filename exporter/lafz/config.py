"""lafz.toml -> options. Its keys and their types are those of the dataclasses in lafz.options."""

import difflib
import tomllib
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from lafz.corpus.decoding import read_text
from lafz.corpus.locations import is_path
from lafz.errors import LafzError
from lafz.options import ModelOptions, SiteOptions, Source

Table = dict[str, Any]

_SITE_KEYS: Table = {**get_type_hints(SiteOptions), "output": Path}
_READING_KEYS: Table = {"encoding": str, "column": str | int}
_SOURCE_KEYS: Table = {"path": str, "weight": float, **_READING_KEYS}
_MODEL_KEYS: Table = {**get_type_hints(ModelOptions), **_READING_KEYS, "sources": tuple[str | dict, ...]}  # type: ignore[type-arg]
_TOP_KEYS: Table = {**_MODEL_KEYS, **_SITE_KEYS, "models": tuple[dict, ...]}  # type: ignore[type-arg]

_TYPE_NAMES = {
    str: "text in quotes",
    Path: "a path in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    dict: "a table",
}


def read_config(path: Path | str) -> tuple[list[ModelOptions], SiteOptions, Path | None]:
    """The models, the site's options and the output folder. Paths are taken from the file's folder."""
    path = Path(path)
    text = read_text(path)
    try:
        return _read(tomllib.loads(text), path.parent)
    except (LafzError, tomllib.TOMLDecodeError) as error:
        raise LafzError(f"{path}: {error}") from None


def _read(table: Table, folder: Path) -> tuple[list[ModelOptions], SiteOptions, Path | None]:
    shared = _checked(table, _TOP_KEYS, folder)
    site = {key: shared.pop(key) for key in _SITE_KEYS if key in shared}
    output = site.pop("output", None)
    tables = shared.pop("models", None)
    if not tables:
        return [_model(shared, folder)], SiteOptions(**site), output
    models = []
    for number, own in enumerate(tables, 1):
        try:
            models.append(_model(shared | _checked(own, _MODEL_KEYS, folder), folder))
        except LafzError as error:
            raise LafzError(f"model {number}: {error}") from None
    return models, SiteOptions(**site), output


def _model(values: Table, folder: Path) -> ModelOptions:
    reading = {key: values.pop(key) for key in _READING_KEYS if key in values}
    if not values.get("sources"):
        raise LafzError('No corpus was given. Add a line such as: sources = ["corpus.txt"]')
    values["sources"] = tuple(_source(source, reading, folder) for source in values["sources"])
    if "tune_on" in values:
        values["tune_on"] = _location(values["tune_on"], folder)
    if values.get("language", "").endswith(".toml"):
        values["language"] = _location(values["language"], folder)
    return ModelOptions(**values)


def _source(source: str | Table, reading: Table, folder: Path) -> Source:
    values = reading | _checked({"path": source} if isinstance(source, str) else source, _SOURCE_KEYS, folder)
    if not values.get("path"):
        raise LafzError('A source needs a path, as in: { path = "chat.txt", weight = 2 }')
    if "column" in values:
        values["column"] = str(values["column"])
    return Source(_location(values.pop("path"), folder), **values)


def _location(location: str, folder: Path) -> str:
    return str(_path(location, folder)) if is_path(location) else location


def _path(path: str, folder: Path) -> Path:
    return Path.home() / path[2:] if path.startswith("~/") else folder / path


def _checked(table: Table, types: Table, folder: Path) -> Table:
    for key, value in table.items():
        if key not in types:
            raise LafzError(f"Unknown key {key!r}. {_advice(key, types)}")
        if not _fits(value, types[key]):
            raise LafzError(f"{key} must be {_describe(types[key])}, not {value!r}.")
    return {key: _converted(value, types[key], folder) for key, value in table.items()}


def _advice(key: str, types: Table) -> str:
    if types is _MODEL_KEYS and key in _SITE_KEYS:
        return "It belongs to the site: move it above the first [[models]]."
    if close := difflib.get_close_matches(key, types, n=1, cutoff=0.7):
        return f"Did you mean {close[0]!r}?"
    return f"The keys here are: {', '.join(sorted(types))}."


def _choices(hint: Any) -> list[Any]:
    return (
        [choice for choice in get_args(hint) if choice is not NoneType]
        if isinstance(hint, UnionType)
        else [hint]
    )


def _fits(value: object, hint: Any) -> bool:
    if isinstance(hint, UnionType):
        return any(_fits(value, choice) for choice in _choices(hint))
    if get_origin(hint) is tuple:
        return isinstance(value, list) and all(_fits(item, get_args(hint)[0]) for item in value)
    return type(value) in {Path: (str,), float: (int, float)}.get(hint, (hint,))


def _converted(value: Any, hint: Any, folder: Path) -> Any:
    hint = next(choice for choice in _choices(hint) if _fits(value, choice))
    if get_origin(hint) is tuple:
        return tuple(_converted(item, get_args(hint)[0], folder) for item in value)
    return _path(value, folder) if hint is Path else value


def _describe(hint: Any) -> str:
    if get_origin(hint) is tuple:
        return f"a list [...] in which each item is {_describe(get_args(hint)[0])}"
    if isinstance(hint, UnionType):
        return " or ".join(map(_describe, _choices(hint)))
    return _TYPE_NAMES[hint]
