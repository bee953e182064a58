"""Bringing the findings of the room's rules up to date, around the hands that came or went.

Each hand answers to the queries and lists of the run that judged it. So a late hand can move an
earlier night's finding, and a changed list cannot.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Final, NamedTuple

import polars as pl

from audit.result import NO_EVENT, Finding
from audit.rulebooks import Rulebooks
from audit.rulebooks.room_rules import FOR_PLAYERS, RoomRule, rules_of
from warehouse.database import Connection
from warehouse.evidence import chain
from warehouse.frames import fetch
from warehouse.load import derive
from warehouse.load.findings import PRIVATE_QUERY, QUERY, bare_rows
from warehouse.load.results import with_room_findings
from warehouse.load.texts import rulebooks_of
from warehouse.queries.room_rules import recorded_rules
from warehouse.room_rules.lists import Lists, lists_of
from warehouse.room_rules.query import rows_of
from warehouse.sql import Sql, Where, bind

# With no `within`, a query is asked about the hands from this long before the first that changed.
_MARGIN: Final = timedelta(days=1)
_KEYS: Final = 40_000  # stored at a time

# A run that broke off, perhaps on its own query, leaves its hands to the next of its kind.
_JUDGES: Final = """
SELECT r.run_id, if(r.status = 'finished', r.run_id, (
    SELECT min(run_id) FROM runs later
    WHERE later.kind = r.kind
        AND (later.run_id = $1 OR later.run_id > r.run_id AND later.status = 'finished')
)) AS judge
FROM runs r WHERE r.status IN ('finished', 'interrupted')
UNION ALL SELECT run_id, run_id FROM runs WHERE status = 'running'
"""


class Changed(NamedTuple):
    """When the hands that came or went were played, and the first key among them."""

    first: datetime | None
    last: datetime | None
    first_key: int

    def around(self, reach: timedelta | None, times: int = 1) -> Sql:
        """Hands within so many times the reach, and those that have no time but may be new."""
        if reach is None:
            near = bind("started_at >= ?::TIMESTAMP - ?", self.first, _MARGIN)
        else:
            between = "started_at BETWEEN ?::TIMESTAMP - ? AND ?::TIMESTAMP + ?"
            near = bind(between, self.first, reach * times, self.last, reach * times)
        return bind("(? OR started_at IS NULL AND hand_key >= ?)", near, self.first_key)


class Judge(NamedTuple):
    rulebooks: Rulebooks
    lists: Lists


def after_import(connection: Connection, run_id: int) -> None:
    """For the hands of this run, and of any broken run whose place it takes."""
    if rules := recorded_rules(connection):
        judges = dict(connection.execute(_JUDGES, [run_id]).fetchall())
        own = [run for run, judge in judges.items() if judge == run_id]
        keys = f"SELECT coalesce(copy_of, hand_key) FROM texts WHERE list_contains({own}, run_id)"
        _judge(connection, keys, rules, _recorded(connection, judges), run_id)


def after_withdrawal(connection: Connection, batch_id: int) -> None:
    """For the hands whose results were ended after this batch, and those stored in their place."""
    if rules := recorded_rules(connection):
        judges = dict(connection.execute(_JUDGES, [0]).fetchall())
        keys = f"SELECT hand_key FROM stored_withdrawals WHERE batch_id > {batch_id}"
        _judge(connection, keys, rules, _recorded(connection, judges), None)


def in_draft(connection: Connection, run_id: int, rulebooks: Rulebooks, lists: Lists) -> None:
    """For every hand of a reaudit."""
    if rules := [rule for book in rulebooks.given for rule in rules_of(book)]:
        keys = "SELECT hand_key FROM stored_hands"
        _judge(connection, keys, rules, lambda _: Judge(rulebooks, lists), run_id)


def _recorded(
    connection: Connection, judges: dict[int, int | None]
) -> Callable[[int], Judge | None]:
    """Runs that had the same rulebooks and lists get the same `Judge`."""
    alike = connection.execute(
        """SELECT run_id, min(run_id) OVER (PARTITION BY rulebooks, hashes)
        FROM stored_runs LEFT JOIN (
            SELECT run_id, list(sha256 ORDER BY ordinal) AS hashes FROM stored_lists GROUP BY ALL
        ) USING (run_id)"""
    )
    first: dict[int | None, int] = dict(alike.fetchall())
    made: dict[int, Judge] = {}

    def judge_of(run_id: int) -> Judge | None:
        run = first.get(judges.get(run_id))
        if run is not None and run not in made:
            made[run] = Judge(rulebooks_of(connection, run), lists_of(connection, run))
        return None if run is None else made[run]

    return judge_of


def _judge(
    connection: Connection,
    keys: str,
    rules: list[RoomRule],
    judge_of: Callable[[int], Judge | None],
    run_id: int | None,
) -> None:
    """`rules` include all that may apply. New findings belong to `run_id`, or their hands' runs."""
    sql = "SELECT min(started_at), max(started_at), min(hand_key) FROM stored_hands"
    [span] = connection.execute(f"{sql} WHERE hand_key IN ({keys})").fetchall()
    if span[-1] is None:
        return
    changed = Changed(*span)
    old, new = [], []
    for judge, site, governed in _governed(connection, changed, rules, judge_of):
        book = judge.rulebooks.given_for(site)
        for rule in rules_of(book):
            due = bind("? AND ?", governed, changed.around(rule.reach()))
            seen = _seen(connection, changed, rule)
            new.append(_findings(rule, rows_of(connection, rule, book, judge.lists, due, seen)))
            sql = """FROM standing_findings WHERE rule = ?
                AND hand_key IN (SELECT hand_key FROM standing_hands WHERE ?)"""
            old.append(fetch(connection, *bind(sql, rule.id, due)).select(new[-1].columns))
    if new:
        _store(connection, pl.concat(old), pl.concat(new), run_id)


def _governed(
    connection: Connection,
    changed: Changed,
    rules: list[RoomRule],
    judge_of: Callable[[int], Judge | None],
) -> Iterator[tuple[Judge, str, Where]]:
    """For each rulebook with hands near the change: its judge, one of its sites, and its hands."""
    near = [changed.around(reach) for reach in {rule.reach() for rule in rules}]
    sql = f"SELECT DISTINCT run_id, site FROM standing_hands WHERE {' OR '.join('?' * len(near))}"
    groups = defaultdict(list)
    for run_id, site in sorted(connection.execute(*bind(sql, *near)).fetchall()):
        if (judge := judge_of(run_id)) and (book := judge.rulebooks.given_for(site)):
            groups[id(book), *(one.sha256 for one in judge.lists.values())].append(
                (judge, run_id, site)
            )
    for group in groups.values():
        judges, runs, sites = zip(*group, strict=True)
        hands = Where().add("list_contains(?, run_id)", sorted(set(runs)))
        yield judges[0], sites[0], hands.add("list_contains(?, site)", sorted(set(sites)))


def _seen(connection: Connection, changed: Changed, rule: RoomRule) -> str:
    """A stretch of keys, since DuckDB skips whatever lies outside one without reading it."""
    if rule.reach() is None:
        return "true"
    sql = "SELECT min(hand_key), max(hand_key) FROM stored_hands WHERE ?"
    [(low, high)] = connection.execute(*bind(sql, changed.around(rule.reach(), 2))).fetchall()
    return f"hand_key BETWEEN {low} AND {high}"


def _findings(rule: RoomRule, rows: pl.DataFrame) -> pl.DataFrame:
    found = [
        (
            key,
            Finding(rule.id, rule.severity, "", player, line, NO_EVENT, due, was, amount, message),
        )
        for key, _, line, player, message, due, was, amount in rows.iter_rows()
    ]
    origin = QUERY if rule.audience == FOR_PLAYERS else PRIVATE_QUERY
    return bare_rows(found, origin, rows["file"].to_list())


def _store(connection: Connection, old: pl.DataFrame, new: pl.DataFrame, run: int | None) -> None:
    """Correct the hands for which some rule's rows are not what they were."""
    both = pl.concat([old.with_columns(sign=-1), new.with_columns(sign=1)], how="vertical_relaxed")
    differing = both.group_by(new.columns).agg(pl.col("sign").sum()).filter(pl.col("sign") != 0)
    redone = differing.select("hand_key", "rule").unique()
    for keys in redone.select("hand_key").unique().sort("hand_key").iter_slices(_KEYS):
        some = redone.join(keys, on="hand_key")
        found = new.join(some, on=["hand_key", "rule"], maintain_order="left")
        tables = with_room_findings(connection, some, found, run)
        chain.append(connection, tables | derive.finding_seats(connection, found))
