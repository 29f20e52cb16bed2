"""What a site holds, in whichever form it is written: its models, and a page for each kind of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import orjson

from lafz.pack.packed import PackedModel
from lafz.reader.index import FORMAT, Entry
from lafz.site.assets import Files, render
from lafz.site.font import Font
from lafz.text.profile import known_languages, load_profile

_TEMPLATES = {"predictor": "index.html", "vocalizer": "vocalizer.html"}


@dataclass(frozen=True)
class Page:
    path: str
    kind: str
    models: Sequence[PackedModel]


@dataclass(frozen=True)
class Contents:
    models: Sequence[PackedModel]
    title: str | None
    font: Font | None

    @property
    def pages(self) -> list[Page]:
        """The home page comes first."""
        kinds = [kind for kind in _TEMPLATES if any(model.entry["kind"] == kind for model in self.models)]
        return [
            Page(
                "index.html" if kind == kinds[0] else _TEMPLATES[kind],
                kind,
                [model for model in self.models if model.entry["kind"] == kind],
            )
            for kind in kinds
        ]

    @property
    def first_entry(self) -> Entry:
        return self.pages[0].models[0].entry

    def title_of(self, page: Page) -> str:
        return self.title or page.models[0].entry.get("title") or "lafz"

    def render(self, page: Page, head: Callable[[str], str], *, single_file: bool) -> str:
        """`head` is given the page's entry module, and returns the HTML that loads it."""
        from markupsafe import Markup

        # file:// has no home page, and some hosts redirect index.html.
        home = "index.html" if single_file else "./"
        return render(
            _TEMPLATES[page.kind],
            title=self.title_of(page),
            models=[model.entry for model in page.models],
            pages={other.kind: home if other.path == "index.html" else other.path for other in self.pages},
            single_file=single_file,
            font=self.font is not None,
            head=lambda entry: Markup(head(entry)),
            interface_words=_interface_words,
        )


def _interface_words(code: str | None) -> Mapping[str, object]:
    """A built-in language's interface, so that the first paint is in it. Any other arrives with its model."""
    return load_profile(code).interface if code in known_languages() else {}


def model_files(models: Sequence[PackedModel]) -> Files:
    index = orjson.dumps({"format": FORMAT, "models": [model.entry for model in models]})
    files = {f"models/{path}": data for model in models for path, data in model.files.items()}
    return {"models/index.json": index, **files}


def unused_folders(models: Sequence[PackedModel]) -> set[str]:
    """The folders of `web/` that none of these models calls for."""
    entries = [model.entry for model in models]
    used = {
        "vocalizer": any(entry["kind"] == "vocalizer" for entry in entries),
        "neural": any(entry.get("neural") for entry in entries),
        "pyodide": any(entry.get("engine") == "pyodide" for entry in entries),
    }
    return {folder for folder, is_used in used.items() if not is_used}
