"""Trading a token for a cookie, so that a browser can read the pages."""

import re
from typing import Annotated, Final

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from api.access import CHALLENGE, COOKIE, SIGN_IN
from api.context import LOCAL
from api.keyring import Keyring
from api.plain_pages import plain_page

SIGN_OUT: Final = "/sign-out"

# Browsers read `//x`, `/\x` and a path with a tab in it as another site.
_OWN_PATH: Final = re.compile(r"/(?!/)[!-\[\]-~]*")

router = APIRouter(include_in_schema=False)


@router.get(SIGN_IN)
def sign_in_page(request: Request, next: str = "/") -> Response:
    needed = _keyring(request).viewer(None) is not LOCAL
    return plain_page("sign_in.html", next=_own(next), needed=needed, refused=False)


@router.post(SIGN_IN)
def sign_in(
    request: Request, token: Annotated[str, Form()] = "", next: Annotated[str, Form()] = "/"
) -> Response:
    token = token.strip()
    viewer = _keyring(request).viewer(token)
    if viewer is None:
        page = plain_page("sign_in.html", 401, next=_own(next), needed=True, refused=True)
        page.headers.update(CHALLENGE)
        return page
    response = RedirectResponse(_own(next), 303)
    if viewer is not LOCAL:
        # Lax lets a link in a mail open a finding. Writes from other sites are refused anyway.
        secure = request.scope["scheme"] == "https"
        response.set_cookie(COOKIE, token, httponly=True, samesite="lax", secure=secure)
    return response


@router.post(SIGN_OUT)
def sign_out() -> Response:
    response = RedirectResponse(SIGN_IN, 303)
    response.delete_cookie(COOKIE, httponly=True)
    return response


def _keyring(request: Request) -> Keyring:
    keyring: Keyring = request.app.state.keyring
    return keyring


def _own(path: str) -> str:
    return path if _OWN_PATH.fullmatch(path) else "/"
