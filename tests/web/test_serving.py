"""The guards of `fleetforge web`, tried on a server of our own on loopback."""

import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from lxml import html

from benchmarks.browsers import served
from fleetforge.web import serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FLEETFORGE_HOME", str(tmp_path_factory.mktemp("home")))
        with served() as address:
            yield urlsplit(address)


def ask(server, path, method="GET", **headers):
    connection = HTTPConnection(server.hostname, server.port, timeout=30)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def test_the_first_line_is_a_loopback_address_that_opens(server):
    response = ask(server, server.path)
    assert (server.hostname, response.status) == ("127.0.0.1", 200)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/", "/lists", "/static/app.js", "/wrong/lists", "/%C3%A9/"])
def test_nothing_is_served_without_the_secret(server, path):
    response = ask(server, path)
    assert response.status == 403
    assert server.path.strip("/") not in response.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_secret(server, headers):
    assert ask(server, f"{server.path}new", "POST", **headers).status == 403
    assert ask(server, f"{server.path}lists", **headers).status == 403


def test_a_shared_link_leaves_out_the_secret(server):
    made = ask(server, f"{server.path}new", "POST", Origin=f"http://{server.netloc}")
    share = html.fromstring(made.text).get("data-address").replace("/add", "/share")
    page = ask(server, server.path + share[1:]).text
    assert f"http://{server.netloc}/#FFlist" in page
    assert server.path.strip("/") not in page


def test_a_port_in_use_is_said(server, run):
    result = run("web", "--no-browser", "--port", server.port)
    assert result.exit_code == 2
    assert f"Port {server.port} cannot be used" in result.output


def test_lan_adds_one_address_and_shows_its_qr_code(run, monkeypatch):
    """A second loopback address stands in for the network's."""
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has one loopback address")
    monkeypatch.setattr(serving, "lan_address", lambda: "127.0.0.2")
    given = {}

    def create_server(guard, sockets, **options):
        given.update(hosts=guard.hosts, bound=[each.getsockname() for each in sockets])
        for each in sockets:
            each.close()

    monkeypatch.setattr(serving, "create_server", create_server)
    monkeypatch.setattr(serving.WebServer, "run", lambda self: None)
    output = run("web", "--no-browser", "--lan").stdout
    first = urlsplit(output.splitlines()[0])
    assert given["bound"] == [("127.0.0.1", first.port), ("127.0.0.2", first.port)]
    assert f"127.0.0.2:{first.port}" in given["hosts"]
    assert f"http://127.0.0.2:{first.port}{first.path}" in output
    assert "█" in output
