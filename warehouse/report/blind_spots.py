"""What could hide a fault: missing hands, silent tables, voids, and softer rules."""

import json
from collections import Counter, defaultdict
from datetime import datetime
from typing import Final, NamedTuple

from audit.result import ERROR, WARNING
from audit.rulebooks import Rulebooks
from audit.rules.catalogue import RULES
from audit.settings import OFF
from ingest.model import TOURNAMENT_CHIPS
from ingest.readers.table_log.vocabulary import DEFAULT_RULEBOOK
from warehouse.database import Connection, records, scalar
from warehouse.days import DAY, clamped
from warehouse.filters import About
from warehouse.frames import now
from warehouse.queries.values import Record
from warehouse.report.request import Selection
from warehouse.report.rows import Listed, listed
from warehouse.report.spans import Period
from warehouse.sql import Where, bind

MOST_ROWS: Final = 20
SILENCE: Final = DAY
REMEMBERED: Final = 7 * DAY  # then a silent table is taken to have closed

# A player's own history skips whatever he sat out and ends when he leaves, so it proves nothing.
# The whole table is left out: some of his hands name no hero, and the rest would seem missing.
_NO_HERO: Final = (
    "(site, table_name) NOT IN (SELECT (site, table_name) FROM tallies WHERE hero <> '')"
)

# Sorting millions of numbers is slow. So they are marked off in blocks of 64, a full block stands
# for all its hands, and only the hands of the other blocks are sorted one by one.
_GAPS: Final = """
WITH numbered AS NOT MATERIALIZED (
    SELECT site, table_name, hand_number, hand_number // 64 AS block, started_at, hand_key
    FROM standing_hands
    WHERE hand_number IS NOT NULL AND ?
), blocks AS MATERIALIZED (
    SELECT site, table_name, block,
        bit_count(bit_or(1::UBIGINT << (hand_number % 64)::UBIGINT)) = 64 AS whole,
        min(started_at) AS first_at, max(started_at) AS last_at, max(hand_key) AS hand_key
    FROM numbered GROUP BY ALL
), stretches AS (
    SELECT site, table_name, block * 64 AS low, block * 64 + 63 AS high, first_at, last_at, hand_key
    FROM blocks WHERE whole
    UNION ALL
    SELECT site, table_name, hand_number, hand_number, started_at, started_at, hand_key
    FROM numbered SEMI JOIN (FROM blocks WHERE NOT whole) USING (site, table_name, block)
), gaps AS (
    SELECT site, table_name, lag(high) OVER run + 1 AS low, stretches.low - 1 AS high,
        least(lag(last_at) OVER run, first_at) AS after_at,
        greatest(lag(last_at) OVER run, first_at) AS before_at,
        greatest(lag(hand_key) OVER run, hand_key) AS hand_key
    FROM stretches
    WINDOW run AS (PARTITION BY site, table_name ORDER BY stretches.low, first_at)
)
SELECT *, high - low + 1 AS hands, sum(high - low + 1) OVER () AS all_hands
FROM gaps WHERE low <= high AND ?
"""
_SILENT: Final = f"""
SELECT site, table_name, max(started_at) AS last_at
FROM standing_hands
WHERE table_name <> ''
    AND currency <> '{TOURNAMENT_CHIPS}' AND ?
GROUP BY ALL
HAVING {_NO_HERO} AND last_at < ? AND (
    last_at >= ? OR (site, table_name) IN (SELECT (site, table_name) FROM all_played)
)
"""
_VOIDS: Final = """
SELECT site, table_name, sum(hands) AS hands, sum(voided) AS voided,
    first(reason ORDER BY voided DESC, reason) AS reason
FROM (
    SELECT site, table_name, reason, sum(hands) AS hands,
        coalesce(sum(hands) FILTER (verdict = 'void'), 0) AS voided
    FROM played GROUP BY ALL
)
GROUP BY ALL HAVING sum(voided) > 0
"""
_CHOSEN: Final = """
SELECT site, table_name, named_rulebook, rulebook, count(*) AS hands
FROM hands
WHERE named_rulebook <> ? AND ?
    AND hand_key IN (SELECT hand_key FROM stored_texts WHERE form = 'table-log')
GROUP BY ALL
"""


class AtTable(Record):
    site: str
    table_name: str


class MissingRange(AtTable):
    low: int
    high: int
    hands: int
    all_hands: int  # in every range, listed or not
    after_at: datetime | None
    before_at: datetime | None


class SilentTable(AtTable):
    last_at: datetime


class Voids(AtTable):
    hands: int
    voided: int
    reason: str  # the commonest


class ChosenRulebook(AtTable):
    named_rulebook: str
    rulebook: str  # which differs when --rulebook overruled the log
    hands: int


class SoftenedRule(NamedTuple):
    rulebook: str
    rule: str
    severity: str  # off, or warning where the rule's own is error
    games: list[str]
    hands: int


class Dismissals(Record):
    decided_by: str
    errors: int


class BlindSpots(NamedTuple):
    missing: Listed[MissingRange]
    numbered: int  # hands with a hand_number; a missing one among the rest cannot be seen
    silent: Listed[SilentTable]
    silent_at: datetime | None  # the moment at which silence is measured
    voids: Listed[Voids]
    softened: Listed[SoftenedRule]
    chosen: Listed[ChosenRulebook]
    dismissals: Listed[Dismissals]


def blind_spots(
    connection: Connection, selection: Selection, latest: datetime | None
) -> BlindSpots:
    until = selection.span.until if isinstance(selection.span, Period) else None
    silent_at = min(until, now()) if until else latest
    hands = selection.hands(selection.span)
    dismissed = """SELECT decided_by, count(*) AS errors FROM found
        WHERE status = 'dismissed' AND severity = 'error' GROUP BY ALL"""
    return BlindSpots(
        missing=_missing(connection, selection),
        numbered=scalar(connection, "SELECT coalesce(sum(numbered), 0) FROM played"),
        silent=_silent(connection, selection, silent_at) if silent_at else Listed([], 0),
        silent_at=silent_at,
        voids=listed(connection, Voids, bind(_VOIDS), "voided DESC, site, table_name", MOST_ROWS),
        softened=_softened(connection),
        chosen=listed(
            connection,
            ChosenRulebook,
            bind(_CHOSEN, DEFAULT_RULEBOOK, hands),
            "hands DESC, 1, 2, 3, 4",
            MOST_ROWS,
        ),
        dismissals=listed(connection, Dismissals, bind(dismissed), "errors DESC, 1", MOST_ROWS),
    )


def _missing(connection: Connection, selection: Selection) -> Listed[MissingRange]:
    """A table's numbers run on across games and stakes, so those filters only choose the tables."""
    place, span = selection.filters.where(About.PLAY), selection.span.gaps()
    tables = Where().add(_NO_HERO)
    if place:
        tables.add("(site, table_name) IN (SELECT (site, table_name) FROM tallies WHERE ?)", place)
    order = "hands DESC, site, table_name, low"
    return listed(connection, MissingRange, bind(_GAPS, tables, span), order, MOST_ROWS)


def _silent(connection: Connection, selection: Selection, at: datetime) -> Listed[SilentTable]:
    """Tournament tables are meant to close, so they do not count."""
    span = selection.span
    quiet_since = clamped(at) - SILENCE
    if isinstance(span, Period) and span.since and span.until == at:
        quiet_since = max(quiet_since, span.since)  # it missed the whole of a short day
    is_end = isinstance(span, Period) and span.until == at
    where = selection.filters.where(About.PLAY).add(f"started_at {'<' if is_end else '<='} ?", at)
    sql = bind(_SILENT, where, quiet_since, clamped(at) - REMEMBERED)
    order = "last_at DESC, site, table_name"
    return listed(connection, SilentTable, sql, order, MOST_ROWS)


def _softened(connection: Connection) -> Listed[SoftenedRule]:
    """From the rulebooks that each run recorded, as they applied to the hands that it judged."""
    hands: Counter[tuple[str, str, str]] = Counter()
    games: defaultdict[tuple[str, str, str], set[str]] = defaultdict(set)
    sql = """SELECT rulebooks, list((site, named_rulebook, game, hands)) AS uses FROM (
        SELECT rulebooks, site, named_rulebook, game, sum(hands) AS hands
        FROM played JOIN stored_runs USING (run_id) GROUP BY ALL
    ) GROUP BY ALL"""
    for row in records(connection, sql):
        rulebooks = Rulebooks.from_resolved(json.loads(row["rulebooks"]))
        for site, named, game, count in row["uses"]:
            for key in _softer_than_usual(rulebooks, site, named, game):
                hands[key] += count
                games[key].add(game)
    rows = [SoftenedRule(*key, sorted(games[key]), hands[key]) for key in hands]
    rows.sort(key=lambda rule: (rule.severity, -rule.hands, rule.rule, rule.rulebook))
    return Listed(rows[: len(RULES)], len(rows))


def _softer_than_usual(
    rulebooks: Rulebooks, site: str, named: str, game: str
) -> list[tuple[str, str, str]]:
    settings = rulebooks.settings(site, named, game)
    return [
        (settings.rulebook, rule, severity)
        for rule, severity in settings.severities.items()
        if rule in RULES and game in RULES[rule].games
        if severity == OFF or (severity, RULES[rule].severity) == (WARNING, ERROR)
    ]
