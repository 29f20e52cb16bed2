"""Stand-in models, and short ways to write a site and to question it in a browser."""

import re
from pathlib import Path

import lafz
from lafz.options import SiteOptions
from lafz.pack.packed import PackedModel
from lafz.reader.index import files_of, read_index, site_files
from lafz.site import write_site
from tests.support import generated_text, suggested

FONT = b"wOF2" + bytes(60)
_SAMPLE = generated_text(400, seed=1)
TEXTS = [_SAMPLE[:end] for end in range(0, len(_SAMPLE), 11)]
UNFINISHED = TEXTS[9]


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


def stored_models(site):
    read = site_files(site)
    return [
        PackedModel(entry, {file["path"]: read(file) for file in files_of(entry)})
        for entry in read_index(site)
    ]


def wait_until_offline(page):
    page.wait_for_selector("#status[data-state=offline]")


def answers(page, texts, script="./lafz.js", **options):
    """The whole stored model's suggestions for each text, through the site's public script."""
    return page.evaluate(
        """async ([texts, script, options]) => {
            const predictor = await (await import(script)).load({ aids: false, ...options });
            await predictor.complete;
            const found = await Promise.all(texts.map((text) => predictor.suggest(text)));
            return found.map((suggestions) => suggestions.map(({ word }) => word));
        }""",
        [texts, script, options],
    )


def python_answers(site, texts):
    predictor = lafz.load(site)
    return [suggested(predictor, text) for text in texts]


def offered(page):
    """What the page itself shows for an unfinished word, once any earlier suggestions have gone."""
    page.fill("#text", UNFINISHED)
    page.get_by_role("option", name=re.compile(f"^{UNFINISHED.split()[-1]}")).first.wait_for()
    return page.get_by_role("option").all_inner_texts()
