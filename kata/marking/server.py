"""Serving the page, to this computer alone, and only to a browser that has its address."""

import logging
import secrets
import socket
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import Forbidden
from werkzeug.serving import BaseWSGIServer, make_server
from werkzeug.wrappers import Request, Response

from kata.common.errors import KataError
from kata.grading.sheets import MAX_BYTES
from kata.marking.marker import Marker
from kata.marking.routes import routes_for

HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """It lets in one request at a time."""

    def __init__(self, marker: Marker, port: int) -> None:
        self._secret = secrets.token_urlsafe(24)
        self._hosts = {f"{HOST}:{port}", f"localhost:{port}"}
        self._turn = threading.Lock()
        self.address = f"http://{HOST}:{port}/{self._secret}/"
        self._app = Flask(__name__, static_folder=None)
        self._app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
        self._app.register_blueprint(routes_for(marker), url_prefix=f"/{self._secret}")

    def __call__(
        self, environ: WSGIEnvironment, start: StartResponse
    ) -> Iterable[bytes]:
        if not self._may_enter(Request(environ)):
            return Forbidden("Open the whole address that kata mark printed.")(
                environ, start
            )
        with self._turn:
            response = Response.from_app(self._app, environ, buffered=True)
        response.headers.update(_HEADERS)
        return response(environ, start)

    def _may_enter(self, request: Request) -> bool:
        """Another site can point its own name at this computer, or send a form here."""
        host, given = request.headers.get("Host"), request.path.split("/")[1]
        is_from_the_page = request.headers.get("Origin") == f"http://{host}"
        return (
            secrets.compare_digest(
                given.encode(errors="replace"), self._secret.encode()
            )
            and host in self._hosts
            and (request.method in ("GET", "HEAD") or is_from_the_page)
        )


def listen(marker: Marker, port: int) -> tuple[BaseWSGIServer, str]:
    """Return the server, and the page's address. Port 0 is any free one."""
    logging.getLogger("werkzeug").setLevel(
        logging.CRITICAL
    )  # Its lines hold the secret.
    try:
        listening = socket.create_server((HOST, port))
    except OSError as error:
        raise KataError(
            f"Cannot use port {port}: {error.strerror}. Try another."
        ) from None
    with listening:
        port = listening.getsockname()[1]
        guard = Guard(marker, port)
        # A browser opens connections that it does not use, which would block a single thread.
        return make_server(
            HOST, port, guard, threaded=True, fd=listening.fileno()
        ), guard.address
