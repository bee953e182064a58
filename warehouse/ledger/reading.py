"""The ledger's lists, as far as a viewer may read them."""

from typing import Any, Final, Literal, TypeVar

from pydantic import Field

from warehouse.database import Connection
from warehouse.filters import About, Filters
from warehouse.queries.paging import Page, Paging, page_of, place_in
from warehouse.queries.scope import EVERYTHING, Scope
from warehouse.queries.values import Money, Record, Stated, Time
from warehouse.remembered import remembered
from warehouse.schema.ledger import SUMS
from warehouse.sql import Sql, Where, bind

Row = TypeVar("Row", bound=Record)
Part = Literal["all", "to-pay", "to-claw-back", "changed", "undetermined"]

PARTS: Final[dict[Part, str]] = {
    "all": "true",
    "to-pay": "to_pay > 0",
    "to-claw-back": "to_claw_back > 0",
    "changed": "changed > 0",
    "undetermined": "undetermined > 0",
}
_ACCOUNT: Final = {"currency": str, "site": str, "player": str}


class Sums(Record):
    """An amount is null where nothing behind it is determined."""

    currency: str
    owed: Money | None = Field(description="To the player, in settlements not dismissed.")
    confirmed: Money = Field(description="The part of `owed` whose errors are confirmed.")
    paid: Money
    to_pay: Money
    overpaid: Money | None = Field(description="What the same settlements say he got too much.")
    clawed_back: Money
    to_claw_back: Money
    balance: Money | None = Field(description="owed - paid - overpaid + clawed_back")
    undetermined: int = Field(description="Entries that no amount here includes.")
    changed: int = Field(description="Entries whose settlement differs from what was paid.")


class Balance(Sums):
    site: str
    player: str


class Entry(Balance):
    """One player in one hand."""

    hand_id: str
    started_at: Time | None
    table_name: Stated
    status: Literal["open", "confirmed", "dismissed", "undetermined", "gone"]
    basis: Stated
    reference: Stated = Field(description="Of the payment or claw-back that is due, if any.")


class Payment(Record):
    reference: str
    site: str
    hand_id: str
    player: str
    currency: str
    amount: Money = Field(description="Negative if it came from the player.")
    recorded_at: Time
    reverses: Stated
    reversed: bool
    note: Stated
    who: Stated
    sequence: int
    ordinal: int


def matching(wanted: Filters, scope: Scope = EVERYTHING) -> Where:
    return scope.own() & wanted.where(About.PLAY | About.FINDING)


def totals(connection: Connection, where: Where) -> list[Sums]:
    sql = f"SELECT currency, {SUMS} FROM ledger WHERE ? GROUP BY currency ORDER BY currency"
    return [Sums(**row) for row in remembered(connection, *bind(sql, where))]


def balances(connection: Connection, where: Where, paging: Paging | None = None) -> Page[Balance]:
    """With no paging, all of them."""
    sql = f"SELECT site, player, currency, {SUMS} FROM ledger WHERE ? GROUP BY ALL"
    return _page(connection, Balance, bind(sql, where), _ACCOUNT, paging)


def entries(
    connection: Connection, where: Where, part: Part, paging: Paging | None = None
) -> Page[Entry]:
    sql = f"SELECT {Entry.columns()} FROM ledger WHERE {PARTS[part]} AND ?"
    return _page(connection, Entry, bind(sql, where), _ACCOUNT | {"hand_id": str}, paging)


def payments(
    connection: Connection, scope: Scope, wanted: Filters, paging: Paging | None = None
) -> Page[Payment]:
    """The latest first. A player is not told who recorded one, nor the note."""
    private = "'' AS note, '' AS who" if scope.restricted else "note, who"
    sql = f"SELECT {Payment.columns('note', 'who')}, {private} FROM payments WHERE ?"
    order = {"sequence": int, "ordinal": int}
    return _page(connection, Payment, bind(sql, matching(wanted, scope)), order, paging, True)


def _page(
    connection: Connection,
    kind: type[Row],
    sql: Sql,
    order: dict[str, Any],
    paging: Paging | None,
    backward: bool = False,
) -> Page[Row]:
    key, later = f"({', '.join(order)})", Where()
    if after := paging and place_in(paging.cursor, kind.__name__, *order.values()):
        later.add(f"{key} {'<' if backward else '>'} ({', '.join('?' * len(after))})", *after)
    ending = f"{key}{' DESC' * backward}" + (f" LIMIT {paging.limit + 1}" if paging else "")
    rows = remembered(connection, *bind(f"FROM (?) WHERE ? ORDER BY {ending}", sql, later))
    items = [kind(**row) for row in rows]
    limit = paging.limit if paging else len(items)
    return page_of(items, limit, kind.__name__, lambda last: [getattr(last, one) for one in order])
