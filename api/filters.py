"""A list's filters as the parameters of its route."""

from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Query
from pydantic import AfterValidator, Field, create_model

from api.context import TheService, TheViewer
from warehouse.filters import Filter, Filters, Offered, read_filters
from warehouse.queries.paging import Options


def filtered(offered: Offered, options: type[Options] = Options) -> Any:
    """Gives the route its `Filters`, and its other `options`, such as paging."""
    fields: dict[str, Any] = {one.name: _field(one) for one in offered.values()}
    query = create_model(options.__name__, __base__=options, **fields)

    def read(given: Any, service: TheService, viewer: TheViewer) -> tuple[Filters, Options]:
        wanted = read_filters(offered, dict(given), lambda: service.room_rules(viewer.scope))
        return viewer.allowed(wanted), given

    read.__annotations__["given"] = Annotated[query, Query()]
    return Depends(read)


def _field(one: Filter) -> Any:
    if one.room_rules:  # which only the database knows
        return str | None, Field(default=None, description=one.help, examples=one.options()[:1])
    listed: dict[str, Any] = {"enum": one.options()} if one.choices else {}
    text = Annotated[str, AfterValidator(partial(_checked, one)), Field(json_schema_extra=listed)]
    return text | None, Field(default=None, description=one.help)


def _checked(one: Filter, text: str) -> str:
    """Pydantic names every field at fault, where `read_filters` stops at the first."""
    one.read(text)
    return text
