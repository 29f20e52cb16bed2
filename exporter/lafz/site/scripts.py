"""The modules of `web/` that a site needs, stripped of comments, and the imports between them."""

import posixpath
import re
from collections.abc import Callable, Collection

from rjsmin import jsmin

from lafz.site.assets import WEB, Files, fingerprint

PUBLIC_MODULES = ("lafz.js", "embed.js")
"""Other people's pages name these, so their addresses never change."""

_REFERENCE = re.compile(r'(?P<static>\b(?:from|import) ?)?"(?P<target>\.\.?/[\w./-]+\.js)"')


def stripped(path: str) -> str:
    source: str = jsmin((WEB / path).read_text("utf-8")) if (WEB / path).exists() else ""
    return source


class Scripts:
    """Every module that the given ones can reach, but for those in the folders left out."""

    def __init__(self, entries: Collection[str], left_out: Collection[str] = ()) -> None:
        self.sources: dict[str, str] = {}
        waiting = list(entries)
        for path in waiting:
            if path not in self.sources and posixpath.dirname(path) not in left_out:
                self.sources[path] = stripped(path)
                waiting += [_resolve(path, match) for match in _REFERENCE.finditer(self.sources[path])]
        self._version = fingerprint({path: source.encode() for path, source in self.sources.items()})

    def first_load(self, entry: str) -> list[str]:
        """The entry and all that must arrive before it can run."""
        needed = [entry]
        for path in needed:
            for match in _REFERENCE.finditer(self.sources[path]):
                if match["static"] and _resolve(path, match) not in needed:
                    needed.append(_resolve(path, match))
        return needed

    def address(self, path: str) -> str:
        """Where a module lies in the site. A public one stays at the root, to find the models from."""
        if path in PUBLIC_MODULES:
            return f"{path.removesuffix('.js')}-{self._version}.js"
        return f"scripts/{self._version}/{path}"

    def rewritten(self, path: str, specifier: Callable[[str], str]) -> str:
        """A module's source, with each module that it names renamed by `specifier`."""
        return _REFERENCE.sub(
            lambda match: f'{match["static"] or ""}"{specifier(_resolve(path, match))}"', self.sources[path]
        )

    def files(self) -> Files:
        files = {self.address(path): self._placed(path).encode() for path in self.sources}
        files.update({path: files[self.address(path)] for path in PUBLIC_MODULES})
        return files

    def _placed(self, path: str) -> str:
        folder = posixpath.dirname(f"/{self.address(path)}")

        def relative(target: str) -> str:
            route = posixpath.relpath(f"/{self.address(target)}", folder)
            return route if route.startswith("../") else f"./{route}"

        return self.rewritten(path, relative)


def _resolve(importer: str, match: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), match["target"]))
