"""Tournament results, merged from summaries and hands, and their totals in each currency."""

from dataclasses import replace
from datetime import datetime
from typing import Any, Final, Literal

from pydantic import Field

from ingest.money import money_text
from warehouse.database import Connection, records
from warehouse.filters import About, Filters
from warehouse.queries.paging import Page, Paging, page_of, place_in
from warehouse.queries.scope import Scope
from warehouse.queries.values import Record
from warehouse.schema import script
from warehouse.sql import Sql, Where, bind
from warehouse.stats.results import moment_text

POINTS: Final = 200
UNSTATED: Final = "unstated"  # for the filter `currency`, those that state none

_MERGED: Final = script("tournaments")
_MONEY: Final = ("cost", "rebuy_cost", "spent", "prize", "bounties", "won", "profit")
_UNSAID: Final = ("part", "player", "name", "currency", "other_prize")
_KEY: Final = ("turn", "site", "tournament", "part", "player")
_LATEST_FIRST: Final = """
SELECT *, -coalesce(epoch(started_at)::BIGINT, -(1::BIGINT << 40)) AS turn FROM ?
WHERE ? ORDER BY turn, site, tournament, part, player LIMIT ?
"""
_TOTALS: Final = f"""
WITH running AS (
    SELECT *, count(profit) OVER so_far AS nth, sum(profit) OVER so_far AS balance,
        count(profit) OVER (PARTITION BY currency) AS known
    FROM ? WINDOW so_far AS (
        PARTITION BY currency ORDER BY started_at NULLS FIRST, site, tournament, part, player
    )
)
SELECT currency, count(*) AS played, count(profit) AS counted,
    count(*) FILTER (prize IS NOT NULL OR other_prize <> '') AS finished,
    count(*) FILTER (prize > 0 OR other_prize <> '') AS cashes,
    sum(spent) FILTER (profit IS NOT NULL) AS spent, sum(won) FILTER (profit IS NOT NULL) AS won,
    sum(profit) AS profit,
    list((nth, started_at, balance) ORDER BY nth)
        FILTER (profit IS NOT NULL AND (known - nth) % (known // {POINTS} + 1) = 0) AS points
FROM running GROUP BY currency ORDER BY currency = '', counted DESC, played DESC, currency
"""
_SHOWING: Final = {
    "counted": "profit IS NOT NULL",
    "unknown": "profit IS NULL",
    "cashes": "prize > 0 OR other_prize <> ''",
}


class Showing(Paging):
    show: Literal["counted", "unknown", "cashes"] | None = Field(
        default=None, description="Only those in the totals, those left out of them, or the cashes."
    )


class Tournament(Record):
    """One player's part in one tournament. Null is what no summary or hand has stated."""

    site: str
    tournament: str
    player: str | None = Field(description="Null if a summary does not say whose it is.")
    currency: str | None = Field(description="A currency's code, `play`, or a site's points.")
    cost: str | None = Field(description="Of one entry: buy-in, bounty and fee.")
    place: int | None
    prize: str | None = Field(description="In money, for his place. Bounties are apart.")
    name: str | None
    part: str | None = Field(description="A match with its own prizes, under the same number.")
    started_at: str | None
    entrants: int | None
    by_ticket: bool = Field(description="It could be entered only with a ticket.")
    knockout: bool
    entries: int
    rebuys: int = Field(description="And add-ons.")
    rebuy_cost: str | None = Field(description="Of them all.")
    bounties: str | None
    other_prize: str | None = Field(description="A ticket, or an amount in another currency.")
    spent: str | None = Field(description="Every entry, rebuy and add-on.")
    won: str | None = Field(description="Prize, bounties and the face value of a ticket.")
    profit: str | None
    has_hands: bool = Field(description="Whether a stored hand says anything of him in it.")


class Totals(Record):
    """The money is that of the tournaments `counted`: those whose profit is known."""

    currency: str | None
    played: int
    counted: int
    finished: int = Field(description="Those whose prize is known, even if it is nothing.")
    cashes: int
    spent: str | None
    won: str | None
    profit: str | None
    roi: float | None = Field(description="Profit, in per cent of what was spent.")
    points: list[tuple[int, datetime | None, str]] = Field(exclude=True)  # of the profit's graph


def list_tournaments(
    connection: Connection,
    scope: Scope,
    wanted: Filters,
    paging: Showing | None = None,
) -> Page[Tournament]:
    """The latest first. With no `paging`, all of them."""
    where = Where().add(_SHOWING[paging.show]) if paging and paging.show else Where()
    if paging and (after := place_in(paging.cursor, "tournaments", int, str, str, str, str)):
        where.add(f"({', '.join(_KEY)}) > (?, ?, ?, ?, ?)", *after)
    sql = bind(_LATEST_FIRST, _rows(scope, wanted), where, paging.limit + 1 if paging else None)
    rows = records(connection, *sql)
    limit = paging.limit if paging else len(rows)
    page = page_of(rows, limit, "tournaments", lambda last: [last[name] for name in _KEY])
    return Page(items=[_tournament(row, wanted) for row in page.items], next=page.next)


def totals(connection: Connection, scope: Scope, wanted: Filters) -> list[Totals]:
    """One for each currency, the most played first."""
    return [
        Totals.model_validate(
            _written(row)
            | {
                "roi": round(100 * row["profit"] / row["spent"], 2) if row["spent"] else None,
                "points": [(nth, at, money_text(won)) for nth, at, won in row["points"] or ()],
            }
        )
        for row in records(connection, *bind(_TOTALS, _rows(scope, wanted)))
    ]


def sites(connection: Connection, scope: Scope) -> list[str]:
    """Those with a tournament that the viewer may read."""
    sql = bind("SELECT DISTINCT site FROM derived_results WHERE ? ORDER BY 1", scope.own())
    return [site for (site,) in connection.execute(*sql).fetchall()]


def _rows(scope: Scope, wanted: Filters) -> Sql:
    """Those of the player named, or else of everybody whose own histories were imported."""
    wanted = scope.statistics(wanted)
    if wanted.currency == UNSTATED:
        wanted = replace(wanted, currency="")
    asked = wanted.where(About.SUMS) or bind("false")
    where = wanted.where(About.PLAY | About.SUMS | About.HAND)
    return bind("(FROM (?) WHERE ?)", bind(_MERGED, asked, asked), where)


def _tournament(row: dict[str, Any], wanted: Filters) -> Tournament:
    began = row["started_at"] and moment_text(row["started_at"], wanted.timezone)
    return Tournament.model_validate(_written(row) | {"started_at": began})


def _written(row: dict[str, Any]) -> dict[str, Any]:
    amounts = {name: money_text(row[name]) for name in _MONEY if row.get(name) is not None}
    return row | amounts | {name: None for name in _UNSAID if row.get(name) == ""}
