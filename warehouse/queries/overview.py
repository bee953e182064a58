"""The audit at a glance. Hands are counted from the hourly tallies, never one by one."""

from collections import Counter
from datetime import datetime
from typing import Any, Final, Literal
from urllib.parse import unquote

from pydantic import Field

from warehouse import stats
from warehouse.database import Connection, records
from warehouse.queries.filters import PlayFilter
from warehouse.queries.scope import Scope, Where
from warehouse.queries.values import Money, Record, Time

Interval = Literal["hour", "day", "week", "month"]

MOST_TABLES: Final = 20
MOST_CHOICES: Final = 200
_LONGEST: Final[dict[Interval, int]] = {"hour": 2, "day": 92, "week": 730}  # in days
_WORST_FIRST: Final = "errors DESC, warnings DESC, hands DESC"

# Tallies and findings as one list, so that any grouping gives every measure.
_MEASURES: Final = """
WITH counted AS (
    SELECT hour, site, game, table_name, currency, verdict, partly_checked, hands, rake
    FROM tallies WHERE {tallies}
    UNION ALL BY NAME
    SELECT date_trunc('hour', started_at) AS hour, site, game, table_name, currency, rule,
        severity, status, amount
    FROM findings WHERE {findings}
)
SELECT {keys},
    coalesce(sum(hands), 0) AS hands,
    coalesce(sum(hands) FILTER (partly_checked), 0) AS partly_checked,
    coalesce(sum(rake), 0) AS rake,
    count(*) FILTER (severity = 'error') AS errors,
    count(*) FILTER (severity = 'warning') AS warnings,
    count(*) FILTER (status = 'open') AS open,
    coalesce(sum(amount) FILTER (severity = 'error' AND status <> 'dismissed'), 0) AS at_stake
FROM counted GROUP BY ALL
"""


class Counts(Record):
    errors: int
    warnings: int


class ByTime(Counts):
    start: Time
    hands: int


class ByRule(Counts):
    rule: str
    open: int


class ByGame(Counts):
    game: str
    hands: int


class ByTable(Counts):
    site: str
    table_name: str
    hands: int


class ByCurrency(Record):
    currency: str
    hands: int
    rake: Money
    at_stake: Money = Field(description="In errors that are not dismissed.")


class Gap(Record):
    rule: str
    reason: str
    hands: int


class Overview(Counts):
    hands: int
    verdicts: dict[str, int]
    partly_checked: int = Field(description="Hands in which some rule could not be checked.")
    set_aside: dict[str, int] = Field(description="By verdict, less those since imported.")
    statuses: dict[str, int] = Field(description="Findings by triage status.")
    first_hour: Time | None
    last_hour: Time | None
    interval: Interval
    by_time: list[ByTime] = Field(description="Intervals without hands are left out.")
    by_rule: list[ByRule]
    by_game: list[ByGame]
    by_table: list[ByTable] = Field(description=f"The {MOST_TABLES} with the most findings.")
    by_currency: list[ByCurrency]
    unchecked: list[Gap]


def overview(connection: Connection, scope: Scope, wanted: PlayFilter) -> Overview:
    """A period is widened to whole hours."""
    scope.require_auditor("see the overview")
    wanted = _whole_hours(wanted)
    tallies, findings = wanted.place() & wanted.period("hour"), wanted.play()

    def by(keys: str, order: str = "1") -> list[dict[str, Any]]:
        sql = _MEASURES.format(keys=keys, tallies=tallies, findings=findings)
        return records(connection, f"{sql} ORDER BY {order}", tallies.values + findings.values)

    (totals,) = by("min(hour) AS first_hour, max(hour) AS last_hour")
    interval = _interval(totals["first_hour"], totals["last_hour"])
    times = by(f"date_trunc('{interval}', hour)::TIMESTAMP AS start")
    states = by("verdict, status")
    tables = by("site, table_name", f"{_WORST_FIRST}, 1, 2 LIMIT {MOST_TABLES}")
    return Overview(
        **totals,
        verdicts={row["verdict"]: row["hands"] for row in states if row["hands"]},
        statuses={
            row["status"]: row["errors"] + row["warnings"] for row in states if row["status"]
        },
        set_aside=_set_aside(connection, wanted),
        interval=interval,
        by_time=[ByTime(**row) for row in times if row["start"]],
        by_rule=[ByRule(**row) for row in by("rule", f"{_WORST_FIRST}, 1") if row["rule"]],
        by_game=[ByGame(**row) for row in by("game", f"{_WORST_FIRST}, 1")],
        by_table=[ByTable(**row) for row in tables],
        by_currency=[ByCurrency(**row) for row in by("currency")],
        unchecked=_unchecked(connection, tallies),
    )


def has_hands(connection: Connection, scope: Scope) -> bool:
    own = scope.own()
    return bool(
        records(connection, f"SELECT 1 FROM stored_players WHERE {own} LIMIT 1", own.values)
    )


def choices(connection: Connection, scope: Scope) -> dict[str, list[str]]:
    """The values worth offering for the filters `site`, `game`, `table`, `stake` and `currency`."""
    if scope.restricted:
        own = stats.choices(connection, stats.StatsFilter(scope.player, scope.site), MOST_CHOICES)
        return {name: sorted(values) for name, values in own.items()}
    columns = ", ".join(
        f'coalesce(list_sort(list(DISTINCT {column}))[:{MOST_CHOICES}], []) AS "{name}"'
        for name, column in stats.CHOICES.items()
    )
    distinct = f"SELECT DISTINCT {', '.join(stats.CHOICES.values())} FROM tallies"
    return records(connection, f"SELECT {columns} FROM ({distinct})")[0]


def _whole_hours(wanted: PlayFilter) -> PlayFilter:
    since = wanted.since and wanted.since.replace(minute=0, second=0, microsecond=0)
    until = wanted.until
    if until and (until.minute or until.second):
        until = until.replace(minute=59, second=59, microsecond=999_999)
    return wanted.model_copy(update={"since": since, "until": until})


def _interval(first: datetime | None, last: datetime | None) -> Interval:
    days = (last - first).days if first and last else 0
    for interval, longest in _LONGEST.items():
        if days < longest:
            return interval
    return "month"


def _set_aside(connection: Connection, wanted: PlayFilter) -> dict[str, int]:
    where = wanted.set_aside().add("NOT resolved")
    sql = f"SELECT verdict, count(*) FROM set_aside WHERE {where} GROUP BY ALL ORDER BY 2 DESC, 1"
    return dict(connection.execute(sql, where.values).fetchall())


def _unchecked(connection: Connection, tallies: Where) -> list[Gap]:
    """Summed before it is unpacked, which the `unchecked_tallies` view cannot do."""
    sql = (
        "SELECT unchecked, sum(hands) FROM stored_tallies"
        f" WHERE edition = (SELECT edition FROM current_edition) AND {tallies} GROUP BY ALL"
    )
    return gaps_in(connection.execute(sql, tallies.values).fetchall())


def gaps_in(groups: list[tuple[str, int]]) -> list[Gap]:
    """From packed `unchecked` values and their numbers of hands. The commonest come first."""
    totals: Counter[str] = Counter()
    for packed, hands in groups:
        totals.update(dict.fromkeys(packed.split("\n")[:-1], hands))
    gaps = []
    for entry, hands in sorted((+totals).items()):
        rule, _, reason = entry.partition("\t")
        gaps.append(Gap(rule=rule, reason=unquote(reason), hands=hands))
    return sorted(gaps, key=lambda gap: -gap.hands)
