"""What a list of hands comes to."""

from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Final

from typing_extensions import TypedDict

from ingest.money import money_text
from warehouse.counts import times_in_seat
from warehouse.database import Connection
from warehouse.filters import About, Filters
from warehouse.queries.scope import Scope
from warehouse.queries.search import Search
from warehouse.remembered import remembered
from warehouse.sql import Sql, bind
from warehouse.stats.results import WinRate
from warehouse.stats.shape import results_of
from warehouse.stats.summaries import PART, RESULTS, TOTALS, added
from warehouse.stats.survey import survey

_MONEY: Final = added(["rake_share", "all_in_net"])
# Quicker to make from seats than all the totals are.
_RESULTS: Final = TOTALS._replace(
    sql=f"SELECT {', '.join(PART)}, {RESULTS}, {_MONEY} FROM {{seats}} GROUP BY ALL"
)


class Result(TypedDict):
    """Of the seat that each row shows, in the hands that statistics count."""

    currency: str
    hands: int
    net: str
    win_rate: dict[str, WinRate]
    rake_share: str
    all_in_net: str


class Totals(TypedDict):
    hands: int
    times: int | None  # with `did` or `could`, which one hand may count toward more than once
    results: list[Result]  # the commonest currency first


def totals(connection: Connection, scope: Scope, wanted: Filters) -> Totals:
    search = Search(scope, wanted)
    parts = remembered(connection, *_parts(connection, search))
    results = []
    for currency, group in groupby(parts, itemgetter("currency")):
        some = list(group)
        rake, all_in = (sum(part[name] for part in some) for name in ("rake_share", "all_in_net"))
        results.append(
            Result(
                currency=currency,
                **results_of(some),
                rake_share=money_text(rake),
                all_in_net=money_text(all_in),
            )
        )
    results.sort(key=lambda result: -result["hands"])
    hands = sum(result["hands"] for result in results)
    if wanted.counted is False or not search.asks_for_seat:
        hands = count_hands(connection, scope, wanted)
    times = sum(part["times"] for part in parts) if wanted.did or wanted.could else None
    return Totals(hands=hands, times=times, results=results)


def count_hands(connection: Connection, scope: Scope, wanted: Filters) -> int:
    sql = bind("SELECT count(*) AS hands FROM ?", Search(scope, wanted).hands())
    return int(remembered(connection, *sql)[0]["hands"])


def _parts(connection: Connection, search: Search) -> Sql:
    """By currency and unit. A player's stored sums know of position and door card, but no more."""
    wanted = search.wanted
    by_part = Filters(position=wanted.position, door=wanted.door)
    rest = replace(wanted, player=None, person=None, position=None, door=None, counted=None)
    is_summed = search.is_named and wanted.counted is not False and not search.other
    sql = "SELECT currency, unit_kind, ?, ? FROM ? WHERE ? GROUP BY ALL ORDER BY 1, 2"
    money = bind(_MONEY)
    if is_summed and not rest.where(About.SEAT | About.HAND):
        sums = bind(added(["hands", "net", "units", "squares"]))
        rows = survey(connection, wanted).rows(_RESULTS)
        return bind(sql, sums, money, rows, by_part.where(About.SEAT))
    key = wanted.did or wanted.could
    times = times_in_seat(key, did=bool(wanted.did)) if key else bind("0")
    sums = bind(f"{RESULTS}, sum(?) AS times", times)
    return bind(sql, sums, money, search.counted(connection), bind("true"))
