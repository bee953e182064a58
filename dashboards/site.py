"""The pages, added to the API's application and so behind the same tokens and policy."""

from pathlib import PurePath
from typing import Final

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from api.app import add_routes
from api.problems import Problem, use_error_page
from dashboards.bundle import route as bundle
from dashboards.pages import (
    findings,
    hands,
    integrity,
    leaks,
    ledger,
    names,
    overview,
    player,
    players,
    replayer,
    rules,
    runs,
    sessions,
    tournaments,
)
from dashboards.rendering import STATIC
from dashboards.report import route as report
from dashboards.visit import Visit

_PAGES: Final = (
    overview, findings, integrity, ledger, hands, replayer, players, player, sessions, leaks,
    tournaments, names, runs, rules,
)  # fmt: skip
_TITLES: Final = {
    403: "This page is not open to you",
    404: "There is nothing here",
    422: "This address cannot be used",
    500: "Something went wrong",
    503: "The database is not available",
}
# Windows' registry may call a script plain text, which a browser then refuses to run.
_MEDIA_TYPES: Final = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        """The guard forbids caching by default. These files hold no hands."""
        response = await super().get_response(path, scope)
        if media_type := _MEDIA_TYPES.get(PurePath(path).suffix):
            response.headers["Content-Type"] = media_type
        lasting = scope["query_string"].startswith(b"v=") or path.endswith(".woff2")
        response.headers["Cache-Control"] = "private, max-age=31536000" if lasting else "no-cache"
        return response


def add_pages(app: FastAPI) -> None:
    for pages in _PAGES:
        app.include_router(pages.router, include_in_schema=False)
    add_routes(app, report.router)
    add_routes(app, bundle.router)
    app.mount("/static", _Assets(directory=STATIC), name="static")
    use_error_page(app, _error_page)


def _error_page(request: Request, problem: Problem) -> Response:
    unrouted = problem.detail == "Not Found"
    detail = "No page has this address." if unrouted else problem.detail
    title = _TITLES.get(problem.status, problem.title)
    return Visit(request).page("problem.html", title=title, detail=detail)
