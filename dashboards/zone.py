"""The time zone in which a page writes its times, and reads its days."""

from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from typing import Final
from urllib.parse import unquote

from warehouse.days import parse_zone

# That of the page being drawn. Reports and bundles set none, and so keep to their own.
ZONE: Final[ContextVar[str | None]] = ContextVar("zone", default=None)

_COOKIES: Final = ("chosen_zone", "browser_zone")  # static/zone.js writes them


def zone_of(given: Mapping[str, str], cookies: Mapping[str, str]) -> str:
    """The address's, or else the one that the viewer chose, or else his browser's."""
    for name in (given.get("timezone"), *map(cookies.get, _COOKIES)):
        if name:
            with suppress(ValueError):
                return parse_zone(unquote(name))
    return "UTC"
