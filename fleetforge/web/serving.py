"""Serving the application to its own user alone: by a secret address, and checked headers."""

import base64
import hashlib
import ipaddress
import logging
import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress.server import create_server
from werkzeug.wrappers import Request, Response

from fleetforge.errors import InputError
from fleetforge.files import limits
from fleetforge.files.text import cause_of
from fleetforge.web.application import POLICY

LOOPBACK = "127.0.0.1"
_UNROUTED = "192.0.2.1"  # Reserved for documentation.

# A shared link has no secret. A browser that has been let in before knows the way on from it.
_WAY_IN = (
    'const home=localStorage.getItem("served-at");'
    'if(home&&location.pathname==="/")location.replace(home+location.hash)'
)
_WAY_IN_HASH = base64.b64encode(hashlib.sha256(_WAY_IN.encode()).digest()).decode()
_REFUSAL = f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>fleetforge</title><h1>This address is not enough</h1>
<p>Open the whole address that <code>fleetforge web</code> printed. It changes at each start.
<p>If this is a link to a list, paste it under Open in your own fleetforge.
<script>{_WAY_IN}</script></html>"""
_PRINT_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Guard:
    """Lets a request through only with the secret, a known Host and no foreign Origin."""

    def __init__(self, app: WSGIApplication, secret: str, hosts: Iterable[str]) -> None:
        self.app, self.secret, self.hosts = app, secret, frozenset(hosts)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ, shallow=True)
        given, slash, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        host, policy = request.headers.get("Host", "").lower(), POLICY
        if not (
            secrets.compare_digest(given.encode(), self.secret.encode())
            and host in self.hosts
            and request.headers.get("Origin") in (None, f"http://{host}")
        ):
            response = Response(_REFUSAL, 403, mimetype="text/html")
            policy = f"default-src 'none'; script-src 'sha256-{_WAY_IN_HASH}'"
        elif not slash:
            response = Response(status=308, headers={"Location": f"/{given}/"})
        else:
            inner = environ | {"SCRIPT_NAME": f"/{given}", "PATH_INFO": f"/{rest}"}
            response = Response.from_app(self.app, inner, buffered=True)
            policy = _PRINT_POLICY if rest == "static/print.html" else POLICY
        response.headers.update(
            {
                "Content-Security-Policy": f"{policy}; frame-ancestors 'self'",
                "X-Content-Type-Options": "nosniff",
                "Referrer-Policy": "same-origin",
                "Cache-Control": "no-store",
            }
        )
        return response(environ, start_response)


class WebServer:
    """Listens from the moment it is made: on loopback, and on `lan` if that address is given."""

    def __init__(self, app: WSGIApplication, port: int = 0, lan: str | None = None) -> None:
        try:
            sockets = [socket.create_server((LOOPBACK, port))]
            port = sockets[0].getsockname()[1]
            sockets += [socket.create_server((lan, port))] if lan else []
        except OSError as error:
            raise InputError(f"Port {port} cannot be used: {cause_of(error)}.") from None
        secret = secrets.token_urlsafe(18)
        self.address = f"http://{LOOPBACK}:{port}/{secret}/"
        self.lan_address = f"http://{lan}:{port}/{secret}/" if lan else None
        names = filter(None, (LOOPBACK, "localhost", lan))
        hosts = [name if port == 80 else f"{name}:{port}" for name in names]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            Guard(app, secret, hosts),
            sockets=sockets,
            threads=1,  # The application takes one request at a time.
            max_request_body_size=2 * limits.DOWNLOAD_BYTES,  # It words the refusal below this.
            ident="fleetforge",
        )

    def run(self) -> None:
        """Serves until it is interrupted."""
        self._server.run()


def lan_address() -> str:
    """This machine's address on the local network. Raises InputError if it has none."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_UNROUTED, 9))  # This only looks up a route: nothing is sent.
        found = ipaddress.ip_address(probe.getsockname()[0])
        if not (found.is_global or found.is_loopback or found.is_unspecified):
            return str(found)
    raise InputError("This machine is on no private network. Join the phone's Wi-Fi first.")
