"""The application. `dashboards` adds its pages to it, and they are guarded like everything else."""

from typing import Final

from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute

from api import reference, sign_in
from api.context import API, MEGABYTE, Service
from api.guard import Guard
from api.keyring import Keyring
from api.problems import handle_errors
from api.routes import ROUTERS
from audit.version import VERSION

_DESCRIPTION: Final = """\
Poker hand histories, audited: findings, hands, replays and statistics.

Money is an exact decimal string, and times are UTC. A list is `{{"items": [...], "next": ...}}`: \
pass `next` as `cursor` until it is null. Percent-encode names in paths, `/` included.

Once the server has tokens, send one as `Authorization: Bearer TOKEN`. \
An upload may be up to {limit:g} MB."""


def create_app(service: Service) -> FastAPI:
    """Makes the database if there is none, and holds it open only while answering a request."""
    service.database.create()
    app = FastAPI(
        title="handaudit",
        version=VERSION,
        description=_DESCRIPTION.format(limit=service.upload_limit / MEGABYTE),
        openapi_url=None,  # see api.reference
        generate_unique_id_function=_operation_id,
    )
    app.state.service = service
    app.state.keyring = Keyring(service)
    app.add_middleware(Guard, service=service, keyring=app.state.keyring)
    handle_errors(app)
    app.include_router(sign_in.router)
    app.include_router(reference.router)
    for router in ROUTERS:
        add_routes(app, router)
    return app


def add_routes(app: FastAPI, router: APIRouter) -> None:
    """Put more routes under /api/v1, with its tokens, problem documents and documentation."""
    app.include_router(router, prefix=API)
    app.openapi_schema = None


def _operation_id(route: APIRoute) -> str:
    return route.name
