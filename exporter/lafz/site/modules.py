"""Read an ES module of `web/`, and take it apart far enough for bundling.

This is no JavaScript parser. It knows the few forms of `import` and `export` that eslint.config.js
allows, each at the start of a line, and leaves the rest to rjsmin.
"""

import posixpath
import re
from dataclasses import dataclass

from rjsmin import jsmin

from lafz.site.assets import WEB

_IMPORT = re.compile(r'^(import|export) (?:\{([^}]*)\}|\* as (\w+)) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


@dataclass(frozen=True)
class Module:
    imports: list[tuple[str, str]]
    """What each import binds, as a pattern such as `{load,attach:connect}`, and the module's path."""
    body: str
    exports: list[str]


def stripped(path: str) -> str:
    """A script without its comments and indentation."""
    source: str = jsmin((WEB / path).read_text("utf-8"))
    return source


def read_module(path: str) -> Module:
    source = (WEB / path).read_text("utf-8")
    imports, exports = [], _EXPORT.findall(source)
    for keyword, listed, namespace, target in _IMPORT.findall(source):
        names = [item.split()[::2] for item in listed.split(",") if item.strip()]
        pattern = namespace or "{" + ",".join(map(":".join, names)) + "}"
        imports.append((pattern, resolve(path, target)))
        if keyword == "export":
            exports += [name[-1] for name in names]
    return Module(imports, jsmin(_EXPORT.sub("", _IMPORT.sub("", source))), exports)


def resolve(importer: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), target))
