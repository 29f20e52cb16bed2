"""Where `web/` and `templates/` lie, and how a template is rendered."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

PACKAGE = Path(__file__).parent.parent
# A wheel holds both folders inside the package; a checkout, beside `exporter/`.
_HOME = PACKAGE if (PACKAGE / "web").is_dir() else PACKAGE.parent.parent
WEB = _HOME / "web"
TEMPLATES = _HOME / "templates"

Files = dict[str, bytes]
"""Contents by path, relative to the site's root and with forward slashes."""


def fingerprint(files: Files) -> str:
    """A short name that changes whenever any path or byte does."""
    digest = sha256()
    for path, data in sorted(files.items()):
        digest.update(f"{path}\0{len(data)}\0".encode())
        digest.update(data)
    return digest.hexdigest()[:12]


def render(template: str, /, **variables: object) -> str:
    """Fill a template. Values are escaped as HTML, and `styles("x.css")` inlines a style sheet."""
    return _environment().get_template(template).render(variables)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup
    from rcssmin import cssmin

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["styles"] = lambda name: Markup(cssmin((TEMPLATES / name).read_text("utf-8")))
    return environment
