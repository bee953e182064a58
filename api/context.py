"""What a route or a page needs to know: the service, and who is asking."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Final, NamedTuple

from fastapi import Depends, Request

from audit.rulebooks import Rulebooks
from audit.rulebooks.room_rules import RoomRule
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.filters.tags import LOCAL_AUTHOR, Author
from warehouse.pipeline import Options
from warehouse.queries.room_rules import known_rules
from warehouse.queries.scope import EVERYTHING, Scope

API: Final = "/api/v1"
MEGABYTE: Final = 1_000_000
UPLOAD_LIMIT: Final = 100 * MEGABYTE


@dataclass(frozen=True)
class Service:
    database: Database
    options: Options = field(default_factory=Options)  # how uploads are judged
    upload_limit: int = UPLOAD_LIMIT  # bytes in one request
    exposed: bool = False  # listening beyond loopback, so never open without a token

    def rulebooks(self, scope: Scope) -> Rulebooks:
        """The server's own, as far as the viewer may know of them."""
        shelf = self.options.rulebooks
        return shelf.for_players() if scope.restricted else shelf

    def room_rules(self, scope: Scope) -> dict[str, RoomRule]:
        """Those of the server's rulebooks, and of any run's."""
        with self.database.read() as connection:
            return known_rules(connection, scope) | self.rulebooks(scope).room_rules()


class Viewer(NamedTuple):
    name: str  # the token's, which triage records
    scope: Scope
    signed_in: bool = True

    @property
    def author(self) -> Author:
        return Author(self.scope.player or self.name, self.scope.site or "")

    def allowed(self, wanted: Filters) -> Filters:
        """The filters as he may use them. A tag is always one of his own."""
        tag = wanted.tag and wanted.tag._replace(author=self.author)
        return self.scope.allowed(replace(wanted, tag=tag))


# Whoever is at this machine, while no token has ever been made.
LOCAL: Final = Viewer(LOCAL_AUTHOR.name, EVERYTHING, signed_in=False)


async def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def viewer_of(request: Request) -> Viewer:
    """Set by `api.guard` for every path but the open ones."""
    viewer: Viewer = request.state.viewer
    return viewer


async def _database_of(request: Request) -> Database:
    return (await service_of(request)).database


async def _scope_of(request: Request) -> Scope:
    return (await viewer_of(request)).scope


TheService = Annotated[Service, Depends(service_of)]
TheDatabase = Annotated[Database, Depends(_database_of)]
TheViewer = Annotated[Viewer, Depends(viewer_of)]
TheScope = Annotated[Scope, Depends(_scope_of)]
