import threading
from http.client import HTTPConnection

import pytest

from lafz.errors import LafzError
from lafz.site import serving
from lafz.site.serving import open_server
from tests.site.support import write


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = write(tmp_path_factory.mktemp("served") / "site")
    (site / ".git").mkdir()
    (site / ".git/config").write_text("private")
    (site.parent / "beside.txt").write_text("private")
    return site


@pytest.fixture(scope="module")
def server(site):
    with open_server(site, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def get(server, path, **headers):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_the_site_is_served_on_loopback_with_the_types_that_modules_need(server, site):
    assert server.server_address[0] == "127.0.0.1"
    assert get(server, "/").body == (site / "index.html").read_bytes()
    assert get(server, "/lafz.js").getheader("Content-Type") == "text/javascript"


@pytest.mark.parametrize("path", ["/.git/config", "/%2egit/config", "/../beside.txt", "/models/", "/nothing"])
def test_nothing_but_the_site_is_served(server, path):
    assert get(server, path).status == 404


def test_a_request_meant_for_another_host_is_refused(server):
    assert get(server, "/", Host="other.example").status == 403


def test_a_taken_port_is_an_error_only_when_it_was_asked_for(server, site, monkeypatch):
    taken = server.server_address[1]
    with pytest.raises(LafzError, match=f"port {taken}"):
        open_server(site, taken)
    monkeypatch.setattr(serving, "DEFAULT_PORT", taken)
    with open_server(site) as second:
        assert second.server_address[1] != taken


def test_a_folder_without_a_site_is_named(tmp_path):
    with pytest.raises(LafzError, match="not a lafz site"):
        open_server(tmp_path)
