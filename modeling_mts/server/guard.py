"""What every request must pass: a Host and an Origin of our own, a place in the queue, and the limit on its size."""

import logging
import socket
import traceback
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import anyio
from fastapi import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 10 << 20
MOST_REQUESTS = 32  # waiting or at work
LOOPBACK = ("localhost", "127.0.0.1", "::1")
BODY_SECONDS, LINGER_SECONDS = 60, 5
TOO_LARGE = f"the request is larger than {MOST_BYTES >> 20} MiB, which is the limit: use mts summarize or mts timeline"
BUSY = f"the server already has {MOST_REQUESTS} requests to answer: try again soon"
LOG = logging.getLogger(__name__)


class Guard:
    """`host` is the address that the server listens on."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app, self.host, self.admitted = app, host.lower(), 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope, receive)
        try:
            self._check_address(request)
            if request.method == "POST":
                await self._admit(request, send)
            else:
                await self.app(scope, receive, send)
        except HTTPException as refusal:
            await _refuse(refusal, receive, send)
        except ClientDisconnect:
            pass
        except Exception as error:  # its message may quote the user's text, so only its place is logged
            LOG.error("mts: %s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            await JSONResponse({"detail": "MTS failed on this request: see its log"}, 500)(scope, receive, send)

    def _check_address(self, request: Request) -> None:
        """A page elsewhere can make a browser call us, under our address or under a name that it points here."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not self._is_ours(host):
            raise HTTPException(403, "the Host header does not name this server: use the address that it printed")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "requests from another site's page are refused")

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if (listening := _address(self.host)) and listening.is_unspecified and _address(name):
            return True
        own = [socket.gethostname().lower()] if listening and listening.is_unspecified else []
        return name in (*LOOPBACK, self.host, *own)

    async def _admit(self, request: Request, send: Send) -> None:
        if int(request.headers.get("content-length", 0)) > MOST_BYTES:
            raise HTTPException(413, TOO_LARGE)
        if self.admitted >= MOST_REQUESTS:
            raise HTTPException(503, BUSY, {"Retry-After": "5"})
        self.admitted += 1
        try:
            unread: list[Message] = [{"type": "http.request", "body": await _body(request)}]

            async def replay() -> Message:
                return unread.pop() if unread else await request.receive()

            await self.app(request.scope, replay, send)
        finally:
            self.admitted -= 1


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


async def _body(request: Request) -> bytes:
    body = bytearray()
    with anyio.move_on_after(BODY_SECONDS):
        async for piece in request.stream():
            body += piece
            if len(body) > MOST_BYTES:
                raise HTTPException(413, TOO_LARGE)
        return bytes(body)
    raise HTTPException(408, f"the request did not arrive within {BODY_SECONDS} seconds")


async def _refuse(refusal: HTTPException, receive: Receive, send: Send) -> None:
    """Answer, then let the client finish sending: were the connection closed first, it would never read the answer."""
    response = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
    await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    with anyio.move_on_after(LINGER_SECONDS):
        while (await receive()).get("more_body"):
            pass
    await send({"type": "http.response.body"})
