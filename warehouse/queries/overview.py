"""The audit at a glance. Hands are counted from the hourly tallies wherever an hour is whole."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, Final, Literal
from urllib.parse import unquote

from pydantic import Field

from warehouse import stats
from warehouse.database import Connection, records
from warehouse.days import Calendar
from warehouse.filters import About, Filters
from warehouse.queries.room_rules import known_rules
from warehouse.queries.scope import Scope
from warehouse.queries.search import PACKED_HANDS
from warehouse.queries.set_aside import count_set_aside, count_unplaced, still_aside
from warehouse.queries.values import Money, Record, Time
from warehouse.remembered import remembered
from warehouse.sql import Sql, bind, joined
from warehouse.stats.players import CHOICES

Interval = Literal["hour", "day", "week", "month"]

MOST_TABLES: Final = 20
MOST_CHOICES: Final = 200
_LONGEST: Final[dict[Interval, int]] = {"hour": 2, "day": 92, "week": 730}  # in days
_ITS_END: Final = timedelta(hours=1) - timedelta.resolution
_WORST_FIRST: Final = "errors DESC, warnings DESC, hands DESC"

_PLAY: Final = f"{', '.join(CHOICES.values())}, started_at"
# The views would unpack `unchecked` before it is summed.
_TALLIED: Final = f"""
SELECT {_PLAY}, verdict, unchecked, hands, rake
FROM (SELECT *, hour AS started_at FROM derived_tallies)
WHERE ?
"""
_UNTALLIED: Final = f"SELECT {_PLAY}, verdict, unchecked, 1, rake FROM {PACKED_HANDS} WHERE ?"

# Hands and findings as one list, so that any grouping gives every measure.
_MEASURES: Final = f"""
WITH counted AS (
    SELECT *, date_trunc('hour', started_at) AS hour FROM (
        FROM (?) UNION ALL BY NAME
        SELECT {_PLAY}, rule, severity, status, amount FROM findings WHERE ?
    )
)
SELECT {{keys}},
    coalesce(sum(hands), 0) AS hands,
    coalesce(sum(hands) FILTER (unchecked <> ''), 0) AS partly_checked,
    coalesce(sum(rake), 0) * 0.0001 AS rake,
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
    at_stake: dict[str, Money] = Field(description="By currency, in errors not dismissed.")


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
    set_aside_unplaced: int = Field(
        description="Further items, which are too damaged to say whether they pass the filters."
    )
    statuses: dict[str, int] = Field(description="Findings by triage status.")
    first_hour: Time | None
    last_hour: Time | None
    interval: Interval
    by_time: list[ByTime] = Field(description="Intervals without hands are left out.")
    by_rule: list[ByRule]
    by_game: list[ByGame]
    by_table: list[ByTable] = Field(description=f"The {MOST_TABLES} with the most findings.")
    tables: int = Field(description="How many there are in all.")
    by_currency: list[ByCurrency]
    unchecked: list[Gap]


def overview(connection: Connection, scope: Scope, wanted: Filters) -> Overview:
    scope.require_auditor("see the overview")
    hands = _hands(wanted)

    def by(keys: str, order: str = "1") -> list[dict[str, Any]]:
        sql = f"{_MEASURES.format(keys=keys)} ORDER BY {order}"
        return remembered(connection, *bind(sql, hands, wanted.where(About.PLAY)))

    (totals,) = by(
        "min(hour) AS first_hour, max(hour) AS last_hour,"
        " count(DISTINCT (site, table_name)) AS tables"
    )
    interval = _interval(totals["first_hour"], totals["last_hour"])
    in_utc = interval == "hour" or wanted.timezone in (None, "UTC")
    times = by(f"date_trunc('{interval if in_utc else 'hour'}', hour)::TIMESTAMP AS start")
    times = [row for row in times if row["start"]]
    if not in_utc:
        times = _gathered(times, interval, Calendar(str(wanted.timezone)))
    states = by("verdict, status")
    tables = by("site, table_name", f"{_WORST_FIRST}, 1, 2 LIMIT {MOST_TABLES}")
    money: defaultdict[str, dict[str, Decimal]] = defaultdict(dict)
    for row in by("rule, currency", "1, 2"):
        if row["at_stake"]:
            money[row["rule"]][row["currency"]] = row["at_stake"]
    rules = by("rule", f"{_WORST_FIRST}, 1")
    for row in rules:
        row["at_stake"] = money[row["rule"]]
    packed = bind("SELECT unchecked, sum(hands) AS hands FROM (?) GROUP BY ALL", hands)
    return Overview(
        **totals,
        verdicts={row["verdict"]: row["hands"] for row in states if row["hands"]},
        statuses={
            row["status"]: row["errors"] + row["warnings"] for row in states if row["status"]
        },
        set_aside=count_set_aside(connection, still_aside(wanted)),
        set_aside_unplaced=count_unplaced(connection, wanted),
        interval=interval,
        by_time=[ByTime(**row) for row in times],
        by_rule=[ByRule(**row) for row in rules if row["rule"]],
        by_game=[ByGame(**row) for row in by("game", f"{_WORST_FIRST}, 1")],
        by_table=[ByTable(**row) for row in tables],
        by_currency=[ByCurrency(**row) for row in by("currency")],
        unchecked=gaps_in([(r["unchecked"], r["hands"]) for r in remembered(connection, *packed)]),
    )


def has_hands(connection: Connection) -> bool:
    """Audited or set aside."""
    return bool(records(connection, "SELECT 1 FROM derived_records LIMIT 1"))


def choices(connection: Connection, scope: Scope) -> dict[str, list[str]]:
    """The values worth offering for the filters `site`, `game`, `table`, `stake` and `currency`.

    Under `rule` are the ids of the room's own.
    """
    rules = {"rule": sorted(known_rules(connection, scope))}
    if scope.restricted:
        own = stats.choices(connection, scope.statistics(Filters()), MOST_CHOICES)
        return {name: sorted(values) for name, values in own.items()} | rules
    columns = ", ".join(
        f'coalesce(list_sort(list(DISTINCT {column}))[:{MOST_CHOICES}], []) AS "{name}"'
        for name, column in CHOICES.items()
    )
    distinct = f"SELECT DISTINCT {', '.join(CHOICES.values())} FROM tallies"
    return remembered(connection, f"SELECT {columns} FROM ({distinct})")[0] | rules


def _hands(wanted: Filters) -> Sql:
    """The tallies of the whole hours, and the hands themselves where the period cuts an hour."""
    since, until = wanted.since, wanted.until
    cut = {_hour(end) for end in (since, until) if end and end != _hour(end)}
    whole = replace(wanted, until=until and _hour(until))
    parts = [bind(_TALLIED, whole.where(About.PLAY))]
    for hour in cut:
        within = wanted.where(About.PLAY).add("started_at BETWEEN ? AND ?", hour, hour + _ITS_END)
        parts.append(bind(_UNTALLIED, within))
    return joined(" UNION ALL ", parts)


def _gathered(
    hours: list[dict[str, Any]], interval: Interval, calendar: Calendar
) -> list[dict[str, Any]]:
    """Hours as the days, weeks or months in which they begin."""
    found: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for row in hours:
        day = calendar.day_of(row["start"])
        back = {"week": day.weekday(), "month": day.day - 1}.get(interval, 0)
        counts = {name: row[name] for name in ("hands", "errors", "warnings")}
        found[day - timedelta(days=back)].update(counts)
    return [{"start": calendar.start_of(day), **counts} for day, counts in found.items()]


def _hour(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)


def _interval(first: datetime | None, last: datetime | None) -> Interval:
    days = (last - first).days if first and last else 0
    for interval, longest in _LONGEST.items():
        if days < longest:
            return interval
    return "month"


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
