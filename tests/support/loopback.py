"""A web server on this machine's loopback address."""

import contextlib
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock


@contextlib.contextmanager
def serving(pages):
    """Gives the server's address. A page is its bytes, or a function that answers the request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = pages.get(self.path)
            with contextlib.suppress(OSError):  # The client may well hang up.
                if page is None:
                    self.send_error(404)
                elif callable(page):
                    page(self)
                else:
                    answer(self, 200, page, {"Content-Length": len(page)})

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        with mock.patch.dict(os.environ, {"no_proxy": "*"}):
            yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()


def answer(request, status, body=b"", headers=None):
    request.send_response(status)
    for name, value in (headers or {}).items():
        request.send_header(name, str(value))
    request.end_headers()
    request.wfile.write(body)
