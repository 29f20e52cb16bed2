"""Join modules into few scripts, since on a slow link each request costs more than its bytes.

A module becomes a numbered function that returns its exports, and `$use(number)` runs it once:

    import { fold } from "./spelling.js";         7(){const{fold}=$use(3);
    export const key = (word) => fold(word);      const key=(word)=>fold(word);return{key}}

A script holds an entry module and all that it imports. An `import()` fetches a chunk that holds the
modules still missing. Each is named by its own content, and names its chunks likewise, so the code of
two builds never mixes.
"""

import posixpath
import re
from collections.abc import Callable, Collection
from functools import cache

from lafz.site.modules import read_module, resolve

Place = Callable[[str, str], str]
"""Given a module's path and a script made for it, stores the script and returns its address."""

_RUNTIME = (
    "const $made={},$use=id=>$made[id]??=$modules[id]();"
    "$use.chunk=id=>chunk=>(Object.assign($modules,chunk.default($use)),$use(id));"
)
_LAZY_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_WORKER_ADDRESS = re.compile(r'(?<=new URL\(")\.[^"]+\.js(?=",import\.meta\.url\))')


class Bundler:
    """Every script lies at the site's root, so that is where `import.meta.url` points in any module."""

    def __init__(self, place: Place, left_out: Collection[str]) -> None:
        self._place = place
        self._left_out = left_out
        self._read = cache(read_module)
        self._numbers: dict[str, int] = {}

    def script(self, entry: str) -> str:
        """A module that runs the entry and exports what it does."""
        exports = self._read(entry).exports
        exporting = f"export const{{{','.join(exports)}}}=" if exports else ""
        return f"const $modules={self._table(entry, set())};\n{_RUNTIME}\n{exporting}{self._use(entry)};\n"

    def _table(self, entry: str, loaded: set[str]) -> str:
        """The functions of the entry and its imports, but for those already loaded."""
        paths = [entry]
        for path in paths:
            for _, target in self._read(path).imports:
                if target not in loaded and target not in paths:
                    paths.append(target)
        return "{" + ",\n".join(self._function(path, loaded.union(paths)) for path in paths) + "}"

    def _function(self, path: str, loaded: set[str]) -> str:
        module = self._read(path)
        imports = "".join(f"const {pattern}={self._use(target)};" for pattern, target in module.imports)
        body = _LAZY_IMPORT.sub(lambda match: self._lazy_import(resolve(path, match[1]), loaded), module.body)
        body = _WORKER_ADDRESS.sub(lambda match: self._worker_address(resolve(path, match[0])), body)
        return f"{self._number(path)}(){{{imports}{body};return{{{','.join(module.exports)}}}}}"

    def _lazy_import(self, target: str, loaded: set[str]) -> str:
        if (folder := posixpath.dirname(target)) in self._left_out:
            return f'Promise.reject(new Error("This site was built without the {folder} part of lafz."))'
        if target in loaded:
            return f"Promise.resolve({self._number(target)}).then($use)"
        address = self._place(target, f"export default $use=>({self._table(target, loaded)});\n")
        return f'import("{address}").then($use.chunk({self._number(target)}))'

    def _worker_address(self, target: str) -> str:
        return self._place(target, self.script(target))

    def _use(self, path: str) -> str:
        return f"$use({self._number(path)})"

    def _number(self, path: str) -> int:
        return self._numbers.setdefault(path, len(self._numbers))
