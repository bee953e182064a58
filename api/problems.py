"""Every refusal as an RFC 9457 problem document, or as a page for a browser."""

import json
import logging
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any, Final

import duckdb
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from api.context import API
from warehouse.errors import (
    BadEntry,
    BadJoin,
    DatabaseBusy,
    NotWithdrawable,
    RoomRuleError,
    StaleDecision,
    UnknownFinding,
    UnknownRun,
    WarehouseError,
    first_line,
)
from warehouse.filters import BadFilter
from warehouse.queries.errors import Forbidden, NotFound, NotReplayable

MEDIA_TYPE: Final = "application/problem+json"
RETRY_AFTER: Final = "5"  # seconds

_STATUSES: Final = {
    Forbidden: 403,
    NotFound: 404,
    UnknownFinding: 404,
    UnknownRun: 404,
    NotWithdrawable: 409,
    RoomRuleError: 409,
    NotReplayable: 409,
    StaleDecision: 409,
    BadEntry: 422,
    BadJoin: 422,
}
_PLACES: Final = ("query", "path", "body", "header", "cookie")

log = logging.getLogger("handaudit")


class FieldError(BaseModel):
    field: str
    reason: str


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[FieldError] = Field([], description="The fields at fault, if any.")


ErrorPage = Callable[[Request, Problem], Response]


class Refusal(HTTPException):
    def __init__(
        self,
        status: int,
        detail: str,
        field: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(status, f"{field}: {detail}" if field else detail, headers)
        self.errors = [FieldError(field=field, reason=detail)] if field else []


def use_error_page(app: FastAPI, page: ErrorPage) -> None:
    """Have `page` draw the problems that a signed-in browser meets outside the API."""
    app.state.error_page = page


def is_browsing(request: Request) -> bool:
    in_api = request.scope["path"].startswith(f"{API}/")
    return not in_api and "text/html" in request.headers.get("accept", "")


def is_upload(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/")


def handle_errors(app: FastAPI) -> None:
    """The guard catches all the rest; these two kinds FastAPI would answer in its own way."""
    for kind in (HTTPException, RequestValidationError):
        app.add_exception_handler(kind, answer)


def answer(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == HTTPStatus.BAD_REQUEST:
        # The body could not be parsed, and the parser does not know what it was meant to hold.
        error = Refusal(400, error.detail, "file" if is_upload(request) else "body")
    problem = problem_of(error)
    page: ErrorPage | None = getattr(request.app.state, "error_page", None)
    if page and is_browsing(request) and hasattr(request.state, "viewer"):
        response = page(request, problem)
    else:
        # ASCII JSON, because what is quoted back may hold half a surrogate pair.
        response = Response(json.dumps(problem.model_dump()), media_type=MEDIA_TYPE)
    response.status_code = problem.status
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    if problem.status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = RETRY_AFTER
    return response


def problem_of(error: Exception) -> Problem:
    if isinstance(error, BadFilter):
        error = Refusal(422, str(error), error.field)
    if isinstance(error, HTTPException):
        return _problem(error.status_code, error.detail, getattr(error, "errors", []))
    if isinstance(error, RequestValidationError):
        return _invalid(error)
    if type(error) in _STATUSES:
        return _problem(_STATUSES[type(error)], str(error))
    # The cause names files and processes, so it goes to the operator and not to the caller.
    if isinstance(error, WarehouseError | duckdb.OperationalError | OSError):
        log.error("%s", first_line(error))
        if isinstance(error, DatabaseBusy):
            return _problem(503, "Another program has the database locked. Try again shortly.")
        return _problem(503, "The database or its disk cannot be used; the server's log says why.")
    log.error("a request failed", exc_info=error)
    return _problem(500, "This is a bug in handaudit; the server's log has the details.")


def _invalid(error: RequestValidationError) -> Problem:
    faults: dict[str, str] = {}
    for fault in error.errors():
        faults.setdefault(_field(fault), fault["msg"].removeprefix("Value error, "))
    errors = [FieldError(field=field, reason=reason) for field, reason in faults.items()]
    return _problem(422, "; ".join(f"{one.field}: {one.reason}" for one in errors), errors)


def _field(fault: Mapping[str, Any]) -> str:
    names = [part for part in fault["loc"] if isinstance(part, str)] or ["body"]
    return names[1] if len(names) > 1 and names[0] in _PLACES else names[0]


def _problem(status: int, detail: str, errors: list[FieldError] | None = None) -> Problem:
    return Problem(
        title=HTTPStatus(status).phrase, status=status, detail=detail, errors=errors or []
    )
