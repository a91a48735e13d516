"""Fetching one file over HTTP or HTTPS, within limits of size and time."""

import http.client
import re
import threading
import urllib.error
import urllib.parse
import urllib.request
from concurrent.futures import Future

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import cause_of

_CHUNK = 1 << 16


def is_url(text: str) -> bool:
    # Two letters at least, as `C://cards` is a path on Windows.
    return re.match(r"[a-z][a-z0-9+.-]+://", text, re.IGNORECASE) is not None


def download(
    url: str, limit: int = limits.DOWNLOAD_BYTES, seconds: float = limits.DOWNLOAD_SECONDS
) -> bytes:
    """The whole file, or an InputError; never part of it."""
    if not url.lower().startswith(("http://", "https://")):
        raise InputError(f"{url}: only http and https addresses can be downloaded.")
    result: Future[bytes] = Future()
    abandoned = threading.Event()

    def fetch() -> None:
        try:
            result.set_result(_fetch(url, limit, seconds, abandoned))
        except Exception as error:  # Raised again below, in the caller's thread.
            result.set_exception(error)

    # A socket's timeout starts again with each byte, so only a thread can keep a deadline.
    threading.Thread(target=fetch, daemon=True).start()
    try:
        return result.result(seconds)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise InputError(f"{url}: not downloaded: {_cause(error, seconds)}.") from None
    finally:
        abandoned.set()


def _fetch(url: str, limit: int, seconds: float, abandoned: threading.Event) -> bytes:
    too_big = ValueError(f"the file is over the limit of {limits.in_megabytes(limit)}")
    request = urllib.request.Request(_quoted(url))
    request.add_header("User-Agent", "fleetforge")
    data = bytearray()
    with _opener().open(request, timeout=seconds) as response:
        promised = response.length
        if promised is not None and promised > limit:
            raise too_big
        while not abandoned.is_set() and (chunk := response.read1(_CHUNK)):
            data += chunk
            if len(data) > limit:
                raise too_big
    if promised is not None and len(data) < promised:
        raise http.client.IncompleteRead(b"")
    return bytes(data)


def _quoted(url: str) -> str:
    """Spaces and accents in a pasted address, as a browser would send them."""
    parts = urllib.parse.urlsplit(url.strip())
    path, query = (urllib.parse.quote(each, "/%:@!$&'()*+,;=?~") for each in parts[2:4])
    return parts._replace(path=path, query=query).geturl()


def _opener() -> urllib.request.OpenerDirector:
    """Without the standard handlers for files and FTP, so that no redirect can reach those."""
    import ssl

    import truststore

    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPRedirectHandler,
        urllib.request.HTTPErrorProcessor,
        urllib.request.HTTPDefaultErrorHandler,
        urllib.request.UnknownHandler,
    ):
        opener.add_handler(handler())
    # The system's own certificates: Python's builds for macOS come with none.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    opener.add_handler(urllib.request.HTTPSHandler(context=certificates))
    return opener


def _cause(error: Exception, seconds: float) -> str:
    if isinstance(error, urllib.error.HTTPError):
        error.close()
        if error.code in range(300, 400):
            return "the server's redirects lead to no http or https file"
        return f"the server answered {error.code} {error.reason}".strip()
    if isinstance(error, urllib.error.URLError):
        reason = error.reason
        return _cause(reason, seconds) if isinstance(reason, Exception) else str(reason)
    if problem := getattr(error, "verify_message", None):
        return f"this computer does not trust the server's certificate ({problem})"
    if isinstance(error, TimeoutError):
        return f"it took over {seconds:g} seconds"
    if isinstance(error, http.client.IncompleteRead):
        return "the connection closed before the end of the file"
    return cause_of(error)
