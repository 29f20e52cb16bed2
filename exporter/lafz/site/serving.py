"""A file server for looking at a site on this machine."""

import errno
import os
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

from lafz.errors import LafzError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8000


class _SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Windows takes these from its registry, which can be wrong, and a module of the wrong type is refused.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def send_head(self) -> BinaryIO | None:
        # A model shows its corpus, so no other site may read it by pointing a name of its own at loopback.
        if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return None
        # The folder may be a repository.
        if "/." in unquote(urlsplit(self.path).path):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        # Times are compared to the second, and an older site may follow a newer one on this port.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        """The terminal shows the address, not a line for each file."""


class SiteServer(ThreadingHTTPServer):
    # On Windows the option would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"

    def server_bind(self) -> None:
        """Bind without HTTPServer's look-up of the host's name, which can take seconds."""
        TCPServer.server_bind(self)

    def handle_error(self, *_: object) -> None:
        """Browsers drop connections all the time."""


def open_server(site: Path, port: int | None = None) -> SiteServer:
    """Listen on loopback: on `port`, or else on 8000, or else on any free port."""
    if site.is_file():
        raise LafzError(
            f"{site} is a file, not a site's folder. A single-file site opens in a browser as it is."
        )
    if not (site / "index.html").is_file():
        raise LafzError(f"{site} is not a lafz site: it has no index.html. `lafz build` makes one.")
    if port is not None and not 0 <= port <= 65535:
        raise LafzError(f"The port must be from 0 to 65535, not {port}.")
    address = (LOOPBACK, DEFAULT_PORT if port is None else port)
    try:
        return SiteServer(address, partial(_SiteHandler, directory=str(site)))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return open_server(site, 0)
        raise LafzError(
            f"Cannot listen on port {address[1]}: {error.strerror}. Try another --port."
        ) from error
