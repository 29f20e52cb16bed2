import bz2
import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import lafz
from lafz.corpus import CorpusReader, downloads
from lafz.errors import LafzError
from lafz.options import ModelOptions, Source
from tests.corpus.reading import PROSE, SINDHI, as_text, notes, paragraphs, read, write
from tests.corpus.test_documents import dump

TEXT = as_text(PROSE).encode()
DUMP = bz2.compress(dump(("<ns>0</ns>", "\n\n".join(SINDHI))).encode())


class Handler(BaseHTTPRequestHandler):
    """Answers with the server's `body`, after its `faults`: a status, "cut", or another body."""

    def do_GET(self):
        server = self.server
        server.requests.append((self.path, self.headers))
        fault = server.faults.pop(0) if server.faults else None
        if isinstance(fault, int):
            return self.send_error(fault)
        body = fault if isinstance(fault, bytes) else server.body
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(206 if start else 200)
        sizes = {"Content-Length": len(body) - start, "Content-Range": f"bytes {start}-{len(body) - 1}/*"}
        for name, value in (sizes | server.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        return self.wfile.write(body[start : start + 100 if fault == "cut" else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.body, server.faults, server.headers, server.requests = TEXT, [], {}, []
    server.url, server.cache = f"http://127.0.0.1:{server.server_port}", tmp_path / "cache"
    monkeypatch.setenv("LAFZ_DUMP_HOST", server.url)
    monkeypatch.setenv("LAFZ_CACHE", str(server.cache))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "PAUSES", (0, 0, 0))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_an_address_is_read_with_progress_under_our_own_name(server):
    source, calls = Source(f"{server.url}/سنڌ text.txt?v=1"), []
    reader = CorpusReader(ModelOptions((source,)), lambda *call: calls.append(call))
    assert b"".join(reader.read(source)).strip() == TEXT.strip()
    assert ("Downloading", len(TEXT), len(TEXT)) in calls
    assert server.requests[0][1]["User-Agent"].startswith("lafz/")


def test_the_type_and_encoding_that_the_server_declares_are_honoured(server):
    server.body = "<nav>Menu</nav><p>کتاب من</p>".encode("cp1256")
    server.headers = {"Content-Type": "text/html; charset=windows-1256"}
    assert paragraphs(f"{server.url}/article.php") == ["کتاب من"]


@pytest.mark.parametrize(("headers", "last_range"), [({"ETag": '"1"'}, "bytes=200-"), ({}, None)])
def test_a_broken_download_is_tried_again_and_resumed_where_that_is_safe(server, headers, last_range):
    server.faults, server.headers = ["cut", 503, "cut"], headers
    assert paragraphs(f"{server.url}/a.txt") == PROSE
    assert server.requests[-1][1]["Range"] == last_range


def test_a_refusal_is_reported_at_once(server):
    server.faults = [403]
    with pytest.raises(LafzError, match="403 Forbidden"):
        read(f"{server.url}/a.txt")
    assert len(server.requests) == 1


def test_a_server_that_is_not_listening_is_reported(server):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(LafzError, match="in 4 attempts"):
            read(f"http://127.0.0.1:{silent.getsockname()[1]}/a.txt")


def test_a_wikipedia_is_downloaded_once_and_credited_on_the_page(server, tmp_path):
    server.body = DUMP
    site = lafz.build("wikipedia:sd", tmp_path / "site", language="sd").path
    assert "Text from Wikipedia (sd.wikipedia.org)" in (site / "index.html").read_text("utf-8")
    assert lafz.load(site).suggest("سنڌي ")[0].word == "ٻولي"
    assert "For a newer one, delete" in notes("wikipedia:sd")
    assert [path for path, _ in server.requests] == ["/sdwiki/latest/sdwiki-latest-pages-articles.xml.bz2"]


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        (["cut"] * 4, "closed after 100 of"),
        ([DUMP[:-20]], "a part of the file"),
        ([b"<html>Log in to this network</html>"], "something else"),
        ([404], "no Wikipedia dump for the code 'sd'"),
    ],
)
def test_a_failed_download_leaves_nothing_in_the_cache(server, faults, message):
    server.body, server.faults = DUMP, list(faults)
    with pytest.raises(LafzError, match=message):
        read("wikipedia:sd")
    assert list(server.cache.iterdir()) == []
    assert paragraphs("wikipedia:sd") == SINDHI


def test_an_interrupted_download_leaves_nothing_in_the_cache(server):
    def interrupt(*_):
        raise KeyboardInterrupt

    source = Source("wikipedia:sd")
    with pytest.raises(KeyboardInterrupt):
        list(CorpusReader(ModelOptions((source,)), interrupt).read(source))
    assert list(server.cache.iterdir()) == []


def test_what_a_killed_download_left_behind_is_removed_by_the_next(server):
    server.body = DUMP
    os.utime(write(server.cache / ".download-old/half", DUMP[:50]), (0, 0))
    read("wikipedia:sd")
    assert [path.read_bytes() for path in server.cache.iterdir()] == [DUMP]


def test_a_malformed_language_code_asks_for_nothing(server):
    with pytest.raises(LafzError, match="names no language"):
        read("wikipedia:s d/")
    assert server.requests == []
