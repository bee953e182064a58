"""The players whom one has met: how they play, and his result against each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final

from warehouse import stats
from warehouse.counts import CONTESTED
from warehouse.database import Connection
from warehouse.filters import Filters
from warehouse.queries.leaks import grouped
from warehouse.queries.paging import Page, Paging
from warehouse.queries.scope import Scope
from warehouse.queries.search import Search
from warehouse.queries.statistics import list_players
from warehouse.remembered import remembered
from warehouse.sql import Where, bind
from warehouse.stats.counted import Name, among
from warehouse.stats.results import Group, Player, moment_text
from warehouse.stats.style import Style, styles
from warehouse.stats.summaries import RESULTS
from warehouse.stats.survey import survey

# As the filter `against` has it. Only the most won from and lost to in each currency are kept.
_AGAINST: Final = f"""
SELECT * FROM (
    SELECT *, sum(net) OVER (PARTITION BY site, opponent, currency) AS whole
    FROM (
        SELECT site, opponent, currency, unit_kind, {RESULTS}
        FROM (FROM ? WHERE {CONTESTED})
        JOIN (SELECT hand_key, player AS opponent FROM seat_facts WHERE {CONTESTED} AND ?)
            USING (hand_key)
        WHERE opponent <> player GROUP BY ALL
    )
)
QUALIFY least(
    dense_rank() OVER (PARTITION BY currency ORDER BY whole, site, opponent),
    dense_rank() OVER (PARTITION BY currency ORDER BY whole DESC, site, opponent)
) <= ?
"""


class Opponent(Player):
    style: Style | None  # in the game that he plays most
    against: list[Group]  # the results of the site's hero in the pots that both contested


def results_against(
    connection: Connection,
    scope: Scope,
    wanted: Filters,
    most: int = 10,
    names: Sequence[Name] = (),
) -> list[Group]:
    """Against the `most` costliest people and as many of the most profitable, or those named."""
    if wanted.against is not None:  # no list takes two opponents
        return []
    search = Search(scope, wanted)
    others = search.play & (among(names) if names else Where().add("is_person"))
    rows = remembered(connection, *bind(_AGAINST, search.counted(connection), others, most))
    return grouped(
        (row, row["opponent"], {"site": row["site"], "against": row["opponent"]}) for row in rows
    )


def list_opponents(
    connection: Connection, scope: Scope, wanted: Filters, paging: Paging
) -> Page[Opponent]:
    """The players, the busiest first."""
    page = list_players(connection, scope, wanted, paging, busiest=True)
    names = [(row["site"], row["player"]) for row in page.items]
    found = styles(connection, names)
    against: dict[Name, list[Group]] = {name: [] for name in names}
    for site, some in groupby(sorted(names), lambda name: name[0]):
        if not scope.restricted and (hero := stats.hero(connection, site)):
            his = Filters(site=site, player=hero["player"])
            since = survey(connection, his).start_of_latest()
            more = {"player": hero["player"]} | ({"from": moment_text(since)} if since else {})
            lately = replace(his, since=since)
            for group in results_against(connection, scope, lately, len(names), list(some)):
                group["filters"] |= more
                against[site, group["label"]].append(group)
    items = [
        Opponent(**row, style=found.get(name), against=against[name])
        for name, row in zip(names, page.items, strict=True)
    ]
    return Page(items=items, next=page.next)
