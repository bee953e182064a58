"""The one layer that every request passes through, the pages and their files included."""

from typing import Final
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.access import SIGN_IN, admit
from api.context import MEGABYTE, Service
from api.keyring import Keyring
from api.names import routing_path
from api.problems import Refusal, answer, is_browsing, is_upload

BODY_LIMIT: Final = MEGABYTE  # for anything but an upload

POLICY: Final = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)
# A response that sets one of these itself keeps its own.
SECURITY_HEADERS: Final = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, service: Service, keyring: Keyring) -> None:
        self._app = app
        self._service = service
        self._keyring = keyring

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            await self._serve(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("raw_path"):
            scope["path"] = routing_path(scope["raw_path"])
        request, reply = Request(scope), _Reply(send)
        try:
            viewer = await admit(request, self._keyring)
            if viewer is not None:
                request.state.viewer = viewer
            await self._app(scope, self._limited(request, receive), reply.send)
        except ClientDisconnect:
            pass
        except Exception as error:
            if reply.started:
                raise  # breaking the connection is the only way left to say "incomplete"
            response = await run_in_threadpool(_refused, request, error)
            await response(scope, receive, reply.send)

    def _limited(self, request: Request, receive: Receive) -> Receive:
        """Counts the body as it arrives, since its stated length may be missing or false."""
        upload = is_upload(request) and hasattr(request.state, "viewer")
        limit = self._service.upload_limit if upload else BODY_LIMIT
        size = f"the request is over the limit of {limit / MEGABYTE:g} MB"
        too_large = (
            Refusal(413, f"{size}; zip it, split it, or use `handaudit audit`", "file")
            if upload
            else Refusal(413, f"{size}; a file goes in the multipart field `file`", "body")
        )
        stated = request.headers.get("content-length", "")
        if stated.isdecimal() and (len(stated) > 20 or int(stated) > limit):
            raise too_large
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise too_large
            return message

        return counted


class _Reply:
    def __init__(self, send: Send) -> None:
        self._send = send
        self.started = False

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.started = True
            headers = MutableHeaders(scope=message)
            for name, value in SECURITY_HEADERS.items():
                headers.setdefault(name, value)
        await self._send(message)


def _refused(request: Request, error: Exception) -> Response:
    if not (isinstance(error, Refusal) and error.status_code == 401 and is_browsing(request)):
        return answer(request, error)
    wanted = b"/"
    if request.method == "GET":
        query = request.scope["query_string"]
        wanted = request.scope.get("raw_path", wanted) + (b"?" + query if query else b"")
    return RedirectResponse(f"{SIGN_IN}?{urlencode({'next': wanted})}", 303)
