"""The socket, and the server that answers on it."""

import socket

import uvicorn
from starlette.types import ASGIApp

from ..errors import InputError

PARTING_SECONDS = 2  # how long Ctrl-C waits for answers that are under way


def listen(host: str, port: int) -> socket.socket:
    if not host.strip():
        raise InputError("--host needs an address, such as 127.0.0.1")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise InputError(f"cannot listen on {host}, port {port} ({cause}): choose another --host or --port") from error


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_of(app: ASGIApp) -> uvicorn.Server:
    """There is no log of requests, since the address of an upload holds its name and title."""
    config = uvicorn.Config(
        app, ws="none", access_log=False, log_level="error", timeout_graceful_shutdown=PARTING_SECONDS
    )
    return uvicorn.Server(config)
