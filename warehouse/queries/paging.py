"""Keyset paging: a cursor names the last item given, so new hands never shift a later page."""

import base64
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Final, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from warehouse.database import Connection, scalar
from warehouse.filters import BadFilter
from warehouse.queries.values import Record
from warehouse.sql import Where

Item = TypeVar("Item")

FIRST_WINDOW: Final = 20_000  # hands
GROWTH: Final = 12
MAX_LIMIT: Final = 1000


class Options(BaseModel):
    """What a query string asks for, besides its filters."""

    model_config = ConfigDict(frozen=True, validate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, given: Any) -> Any:
        """A form sends its empty boxes too."""
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value != ""}
        return given

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """Raises BadFilter, which names the field."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            fault = error.errors()[0]
            reason = fault["msg"].removeprefix("Value error, ")
            raise BadFilter(str(fault["loc"][0]), reason[:1].lower() + reason[1:]) from None


class Paging(Options):
    limit: int = Field(default=100, ge=1, le=MAX_LIMIT, description="The most items to give.")
    cursor: str | None = Field(default=None, description="The `next` of the page before.")


class Ordered(Paging):
    order: Literal["newest", "oldest"] = Field(default="newest", description="By order of import.")


class Page(Record, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The `cursor` for the next page; null on the last.")


def page_of(
    items: list[Item], limit: int, kind: str, place: Callable[[Item], Sequence[int | str]]
) -> Page[Item]:
    """`items` holds one more than `limit` if there is a further page."""
    more = len(items) > limit
    return Page(items=items[:limit], next=_cursor(kind, place(items[limit - 1])) if more else None)


def _cursor(kind: str, place: Sequence[int | str]) -> str:
    return base64.urlsafe_b64encode(json.dumps([kind, *place]).encode()).decode().rstrip("=")


def place_in(cursor: str | None, kind: str, *types: type) -> tuple[Any, ...] | None:
    """What `page_of` put in a cursor for this kind of list."""
    if cursor is None:
        return None
    try:
        stated, *place = json.loads(base64.urlsafe_b64decode(cursor + "=="))
        if stated == kind and tuple(map(type, place)) == types and all(map(_storable, place)):
            return tuple(place)
    except (ValueError, TypeError, RecursionError):
        pass
    raise bad_cursor()


def bad_cursor() -> BadFilter:
    return BadFilter("cursor", "it is not a `next` of this list; start again without it")


def _storable(value: int | str) -> bool:
    if isinstance(value, int):
        return abs(value) < 2**62
    return value == value.encode(errors="replace").decode()


def windows(connection: Connection, order: str, start: int | None) -> Iterator[Where]:
    """Ever wider ranges of hand keys, from `start` on, so that a page seldom reads every hand."""
    top = scalar(connection, "SELECT max(hand_key) FROM stored_texts") or 0
    width = FIRST_WINDOW
    low, high = 0, top
    if start is not None:
        low, high = (0, min(start, top)) if order == "newest" else (max(start, 0), top)
    while low <= high:
        if order == "newest":
            first, last = high - width + 1, high
            high -= width
        else:
            first, last = low, low + width - 1
            low += width
        yield Where().add(f"hand_key BETWEEN {first:d} AND {last:d}")
        width *= GROWTH


def direction(order: str) -> str:
    return "DESC" if order == "newest" else "ASC"


def beyond(order: str) -> str:
    """The comparison that keeps what comes after a cursor."""
    return "<" if order == "newest" else ">"
