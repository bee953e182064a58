"""One request for a page: who asks, with which filters, and how the answer is drawn."""

import re
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AbstractContextManager
from http import HTTPStatus
from typing import Annotated, Any, Final, TypeVar

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse

from api.context import Service, Viewer
from dashboards.rendering import link, templates
from dashboards.zone import ZONE, zone_of
from warehouse.database import Connection
from warehouse.filters import BadFilter, Filters, Offered, read_filters
from warehouse.queries.paging import Options

Asked = TypeVar("Asked", bound=Options)
Context = dict[str, Any]

PAGE_SIZE: Final = 50
_PAGING: Final = ("cursor", "limit", "order", "sort")
_OFFSET: Final = re.compile(r":\d\d(?:Z|[+-][\d:]+)$")
_MENU: Final = (  # name, address, and whether a player's token may go there
    ("Overview", "/overview", False),
    ("Findings", "/findings?status=open", True),
    ("Integrity", "/integrity", False),
    ("Ledger", "/ledger", True),
    ("Hands", "/hands", True),
    ("Player", "/player", True),
    ("Tournaments", "/tournaments", True),
    ("Runs", "/runs", False),
    ("Rules", "/rules", True),
)


class Visit:
    def __init__(self, request: Request) -> None:
        viewer: Viewer = request.state.viewer
        self.service: Service = request.app.state.service
        self.viewer = viewer
        self.scope = viewer.scope
        self.is_auditor = not viewer.scope.restricted
        self.path = request.scope["path"]
        self.given = {name: value for name, value in request.query_params.items() if value}
        self.zone = zone_of(self.given, request.cookies)
        if self.zone != "UTC" and any(map(_is_on_a_clock, map(self.given.get, ("from", "to")))):
            self.given.setdefault("timezone", self.zone)  # so a link means the same to anybody
        self._room_rules: Collection[str] = ()

    def read(self) -> AbstractContextManager[Connection]:
        if "rule" in self.given:  # asked first, since no connection may be taken inside another
            self._room_rules = self.service.room_rules(self.scope)
        return self.service.database.read()

    def wanted(self, offered: Offered) -> Filters:
        """The query string's filters. Raises BadFilter, which names the field."""
        return self.viewer.allowed(read_filters(offered, self.given, lambda: self._room_rules))

    def paging(self, kind: type[Asked]) -> Asked:
        return kind.read({"limit": PAGE_SIZE, **self.given})

    def page(self, template: str, status: int = HTTPStatus.OK, /, **context: Any) -> HTMLResponse:
        return HTMLResponse(templates.get_template(template).render(visit=self, **context), status)

    def filtered(
        self,
        template: str,
        offered: Offered,
        results: Callable[[Filters], Context],
        /,
        **context: Any,
    ) -> HTMLResponse:
        """A page with a filter form. A bad filter keeps the form, so that it can be put right."""
        context["offered"] = offered
        try:
            return self.page(template, **context, **results(self.wanted(offered)))
        except BadFilter as problem:
            return self.page(template, HTTPStatus.UNPROCESSABLE_ENTITY, problem=problem, **context)

    def filters(self) -> dict[str, str]:
        return {name: value for name, value in self.given.items() if name not in _PAGING}

    def here(self, /, **changes: object) -> str:
        """This page with some filters changed, from its first row."""
        return link(self.path, **{**self.given, "cursor": None, **changes})

    def rows(self, path: str, /, **narrower: object) -> str:
        """Another page, under the same filters and then some."""
        return link(path, **{**self.filters(), **narrower})

    def hands(self, /, **narrower: object) -> str:
        """The hands behind a figure of this page."""
        return self.rows("/hands", **{"counted": "true", **narrower})

    def menu(self) -> list[tuple[str, str]]:
        return [(name, href) for name, href, for_all in _MENU if for_all or self.is_auditor]

    def may_open(self, site: str, player: str) -> bool:
        return self.is_auditor or (site, player) == self.scope


def _is_on_a_clock(bound: str | None) -> bool:
    """Whether what it means depends on the zone."""
    return bound is not None and not _OFFSET.search(bound)


async def _visit_of(request: Request) -> AsyncIterator[Visit]:
    visit = Visit(request)
    before = ZONE.set(visit.zone)
    try:
        yield visit
    finally:
        ZONE.reset(before)


TheVisit = Annotated[Visit, Depends(_visit_of)]
