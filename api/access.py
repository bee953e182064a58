"""Who is let in. Every path needs a token unless it is listed here, so a new route is safe."""

import re
from ipaddress import ip_address
from typing import Final

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from api.context import API, LOCAL, Viewer
from api.keyring import Keyring
from api.problems import Refusal
from warehouse.database import Database
from warehouse.errors import WarehouseError
from warehouse.tokens import list_tokens

SIGN_IN: Final = "/sign-in"
OPEN_PATHS: Final = frozenset({f"{API}/health", SIGN_IN})
COOKIE: Final = "handaudit_token"
CHALLENGE: Final = {"WWW-Authenticate": 'Bearer realm="handaudit"'}

_READS: Final = ("GET", "HEAD", "OPTIONS")
_HOST: Final = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[0-9a-z.]+))(?::[0-9]*)?")


def is_loopback(host: str) -> bool:
    """By its spelling alone: what another name resolves to is in someone else's hands."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def require_tokens_beyond_loopback(database: Database, host: str) -> None:
    if is_loopback(host):
        return
    if not database.exists() or all(token.revoked_at for token in list_tokens(database)):
        raise WarehouseError(
            f"{host or 'every address'} is not loopback, so anyone who can reach it could read"
            " every hand; first make a token with `handaudit token add NAME --role auditor`"
        )


async def admit(request: Request, keyring: Keyring) -> Viewer | None:
    """The viewer, or None on an open path. Raises Refusal."""
    if request.method not in _READS and _is_cross_site(request):
        raise Refusal(403, "another site's page may not change anything here", "Origin")
    is_open, is_local = request.scope["path"] in OPEN_PATHS, _names_this_machine(request)
    if is_open and is_local:
        return None
    secret = _secret(request)
    viewer = await run_in_threadpool(keyring.viewer, secret)  # it may wait for the database
    if viewer is LOCAL and not is_local:
        # Or a page could point its own name at 127.0.0.1, and read everything as same-origin.
        raise Refusal(
            403, "with no tokens, only localhost is served; see `handaudit token`", "Host"
        )
    if is_open:
        return None
    if viewer is None:
        wanted = "Send a token as `Authorization: Bearer TOKEN`."
        raise Refusal(
            401, "The token is unknown or revoked." if secret else wanted, None, CHALLENGE
        )
    return viewer


def _secret(request: Request) -> str | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE)


def _names_this_machine(request: Request) -> bool:
    host = _HOST.fullmatch(request.headers.get("host", "").lower())
    return host is not None and is_loopback(host["v6"] or host["name"])


def _is_cross_site(request: Request) -> bool:
    """Browsers say where a request comes from. Scripts say nothing, and carry no one's cookie."""
    site = request.headers.get("sec-fetch-site")
    if site is not None:
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    host = request.headers.get("host", "").lower()
    return origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
