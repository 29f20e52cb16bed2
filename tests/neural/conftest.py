from types import SimpleNamespace

import pytest
import torch

import lafz
from lafz.neural import building
from tests.neural.support import agreeing_text

torch.set_num_threads(1)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LAFZ_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def neural(tmp_path_factory):
    """A site with a tiny network, which runs out of passes long before its time. Do not change it."""
    folder = tmp_path_factory.mktemp("neural")
    built = SimpleNamespace(corpus=folder / "corpus.txt", cache=folder / "cache", stages=[])
    built.corpus.write_text(agreeing_text(900), "utf-8")
    built.options = {"language": "en", "neural": True, "size": "100KB", "neural_minutes": 600}
    store = building.store

    def watched_store(network, *arguments):
        stored = store(network, *arguments)
        built.exact, built.rounded = network, stored.network
        return stored

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LAFZ_CACHE", str(built.cache))
        patch.setattr(building, "store", watched_store)
        result = lafz.build(
            built.corpus,
            folder / "site",
            progress=lambda stage, *_: built.stages.append(stage),
            **built.options,
        )
    built.site, built.model = result.path, result.models[0]
    return built
