"""The plainest static host, on loopback, which can also misbehave as real ones do."""

import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Host:
    """Serves `folder` under `prefix`.

    `requests` lists the paths asked for. `faults` maps a part of a path to a list of faults, used up one a
    request: "html" (200 with a web page), "429", "half" (half the bytes), or a `threading.Event` to wait for.
    `headers` are added to every answer.
    """

    def __init__(self, folder, prefix="/"):
        self.folder = Path(folder)
        self.prefix = prefix
        self.requests = []
        self.faults = {}
        self.headers = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.url = f"http://127.0.0.1:{self._server.server_port}{prefix}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def next_fault(self, path):
        return next((faults.pop(0) for part, faults in self.faults.items() if part in path and faults), None)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *args):
        self.host = host
        with suppress(ConnectionError):
            super().__init__(*args, directory=host.folder)

    def do_GET(self):
        self.host.requests.append(self.path)
        # Dates are in whole seconds, and a test can deploy twice within one.
        del self.headers["If-Modified-Since"]
        fault = self.host.next_fault(self.path)
        if not self.path.startswith(self.host.prefix):
            self.send_error(404)
        elif fault == "429":
            self.send_error(429)
        elif fault == "html":
            self._send(b"<!doctype html><title>Home</title>", "text/html")
        elif fault == "half":
            data = Path(self.translate_path(self.path)).read_bytes()
            self._send(data[: len(data) // 2], self.guess_type(self.path))
        else:
            if fault is not None:
                fault.wait(30)
            super().do_GET()

    def _send(self, data, kind):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(self.host.prefix))

    def end_headers(self):
        for name, value in self.host.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *_):
        pass
