import time

import pytest

from fleetforge.errors import InputError
from fleetforge.files.download import download, is_url
from support.loopback import answer, serving


def redirect(location):
    return lambda request: answer(request, 302, headers={"Location": location})


def drip(request):
    request.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
    for _ in range(200):
        request.wfile.write(b"a")
        time.sleep(0.02)


@pytest.fixture(scope="module")
def site():
    pages = {
        "/cards.zip": b"cards",
        "/caf%C3%A9%20cards.zip": b"accented",
        "/moved": redirect("/cards.zip"),
        "/circle": redirect("/circle"),
        "/to-a-file": redirect("file:///no/such/cards.zip"),
        "/big": b"x" * 2000,
        "/big-unannounced": lambda request: answer(request, 200, b"x" * 2000),
        "/cut": lambda request: answer(request, 200, b"half", {"Content-Length": 8}),
        "/silent": lambda request: None,
        "/drip": drip,
    }
    with serving(pages) as address:
        yield address


@pytest.mark.parametrize(
    ("path", "content"),
    [("/cards.zip", b"cards"), ("/moved", b"cards"), ("/café cards.zip", b"accented")],
)
def test_a_file_arrives_whole(site, path, content):
    assert download(site + path) == content


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/absent", "the server answered 404"),
        ("/circle", "redirects lead to no http or https file"),
        ("/to-a-file", "redirects lead to no http or https file"),
        ("/big", "over the limit of 0.001 MB"),
        ("/big-unannounced", "over the limit of 0.001 MB"),
        ("/cut", "closed before the end"),
        ("/silent", "closed connection"),
    ],
)
def test_a_failure_names_the_address_and_the_cause(site, path, cause):
    with pytest.raises(InputError, match=f"{path}: not downloaded: .*{cause}"):
        download(site + path, limit=1000)


def test_a_server_that_drips_cannot_outlast_the_deadline(site):
    with pytest.raises(InputError, match=r"it took over 0\.2 seconds"):
        download(f"{site}/drip", seconds=0.2)


def test_only_http_and_https_are_fetched(tmp_path):
    (tmp_path / "cards.zip").write_bytes(b"cards")
    with pytest.raises(InputError, match="only http and https"):
        download((tmp_path / "cards.zip").as_uri())


@pytest.mark.parametrize("url", ["http://", "http://[", "http://127.0.0.1:port/cards.zip"])
def test_a_malformed_address_is_refused(site, url):
    with pytest.raises(InputError, match="not downloaded"):
        download(url)


def test_a_windows_path_is_not_an_address():
    assert is_url("HTTPS://127.0.0.1/cards.zip")
    assert not is_url("C://cards")
    assert not is_url("cards.zip")
