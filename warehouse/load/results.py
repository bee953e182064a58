"""The results that a batch appends, corrections to earlier hands among them."""

from typing import Final

import polars as pl

from audit.result import CLEAN, ERROR, VIOLATIONS, VOID, Finding
from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.load import neighbours
from warehouse.load.findings import (
    CONFLICT,
    PRIVATE_QUERY,
    QUERY,
    REPLAY,
    SPAN,
    bare_rows,
    full_rows,
    with_lasting_ids,
)
from warehouse.load.rollups import tallies
from warehouse.load.settlements import settled

_HAND_COLUMNS: Final = (
    "hand_key", "edition", "run_id", "identity", "play", "site", "hand_id", "game", "started_at",
    "verdict", "reason", "table_name", "hand_number", "limit_type", "stakes", "currency",
    "tournament", "hero", "rulebook", "named_rulebook", "players", "button", "ante", "big_blind",
    "big_bet", "pot", "rake", "fees", "board", "file", "line", "unchecked", "inferences",
    "passed_over", "text_keys", "actions",
)  # fmt: skip


def result_tables(
    connection: Connection,
    new: pl.DataFrame,
    seats: pl.DataFrame,
    own: list[tuple[int, Finding]],
    conflicts: list[tuple[int, str, Finding]],
    run_id: int,
) -> dict[str, pl.DataFrame]:
    """`new` are hands just replayed, and `own` and `conflicts` are findings by hand key."""
    links = new.filter(pl.col("link") != "").rename({"unchecked": "own_unchecked"})
    numbered = pl.col("place").eq_missing(pl.col("hand_number"))
    judged = neighbours.judge(connection, links.select(*neighbours.LINK_COLUMNS, numbered=numbered))
    merged = new.filter(pl.col("text_keys") != "")["hand_key"].to_list()
    affected = {*merged, *(key for key, _, _ in conflicts)}
    old, before = _standing(connection, [*judged.stored, *affected])
    old = _changed(old, before, judged, affected)
    corrected = old.filter(~pl.col("hand_key").is_in(merged)).select(_HAND_COLUMNS)
    fresh = new.with_columns(actions=pl.lit("")).select(_HAND_COLUMNS)
    hands = pl.concat([corrected, fresh], how="vertical_relaxed")
    bare = [
        bare_rows(own, REPLAY),
        bare_rows(judged.findings, SPAN),
        bare_rows([(key, one) for key, _, one in conflicts], CONFLICT, [c[1] for c in conflicts]),
    ]
    redone = (pl.col("origin") == SPAN) & pl.col("hand_key").is_in(judged.stored)
    redone |= pl.col("origin").is_in([REPLAY, SPAN]) & pl.col("hand_key").is_in(merged)
    bare.insert(0, before.filter(~redone))
    if judged.unchecked.height:
        hands = hands.update(judged.unchecked, on="hand_key")
    tables = _results(connection, hands, bare, old, before, run_id, seats)
    return tables | {"stored_nets": nets(seats)}


def with_new_neighbours(connection: Connection, links: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Corrections to the hands of these stored links, and to those that follow them."""
    judged = neighbours.judge(connection, links)
    old, before = _standing(connection, judged.unchecked["hand_key"].to_list())
    old = _changed(old, before, judged, set())
    hands = old.select(_HAND_COLUMNS).update(judged.unchecked, on="hand_key")
    bare = [before.filter(pl.col("origin") != SPAN), bare_rows(judged.findings, SPAN)]
    return _results(connection, hands, bare, old, before, None)


def with_room_findings(
    connection: Connection, redone: pl.DataFrame, found: pl.DataFrame, run_id: int | None
) -> dict[str, pl.DataFrame]:
    """Corrections to stored hands. `found` is all there is for each hand and rule `redone`."""
    old, before = _standing(connection, redone["hand_key"].unique().to_list())
    kept = before.join(redone, on=["hand_key", "rule"], how="anti", maintain_order="left")
    own = pl.col("origin").is_in([QUERY, PRIVATE_QUERY])
    queries = pl.concat([kept.filter(own).select(found.columns), found], how="vertical_relaxed")
    bare = [kept.filter(~own), queries.sort("rule", maintain_order=True)]
    return _results(connection, old.select(_HAND_COLUMNS), bare, old, before, run_id)


def _results(
    connection: Connection,
    hands: pl.DataFrame,
    bare: list[pl.DataFrame],
    old: pl.DataFrame,
    before: pl.DataFrame,
    run_id: int | None,
    new_seats: pl.DataFrame | None = None,
) -> dict[str, pl.DataFrame]:
    """`hands` with the `bare` findings, in place of the `old` ones with the findings `before`."""
    rows = pl.concat([part.select(bare[-1].columns) for part in bare], how="vertical_relaxed")
    findings = with_lasting_ids(connection, full_rows(rows, hands, run_id), before)
    hands = _with_verdicts(hands, findings)
    return {
        "stored_hands": hands,
        **settled(connection, findings, new_seats),
        "stored_withdrawals": withdrawals(old),
        "derived_tallies": tallies(hands, old),
    }


def nets(seats: pl.DataFrame) -> pl.DataFrame:
    return seats.select("hand_key", "seat_index", "player", "net")


def withdrawals(stored: pl.DataFrame) -> pl.DataFrame:
    return stored.select("hand_key", from_batch="batch_id")


def _standing(connection: Connection, keys: list[int]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The current rows of some stored hands, and their findings."""
    wanted = "hand_key IN (FROM asked)" if keys else "false"
    asked = pl.DataFrame({"hand_key": keys}, {"hand_key": pl.Int64})
    hands, findings = (
        fetch(connection, f"FROM {view} WHERE {wanted}", asked=asked)
        for view in ("standing_hands", "standing_findings")
    )
    return hands, findings.sort("hand_key", "ordinal")


def _changed(
    old: pl.DataFrame, before: pl.DataFrame, judged: neighbours.Judged, affected: set[int]
) -> pl.DataFrame:
    """Leave alone each hand that was judged again to the same effect."""
    same = old.join(judged.unchecked, on=["hand_key", "unchecked"], how="semi")["hand_key"]
    spanned = before.filter(pl.col("origin") == SPAN)["hand_key"]
    unchanged = set(same) - affected - set(spanned) - {key for key, _ in judged.findings}
    return old.filter(~pl.col("hand_key").is_in(list(unchanged)))


def _with_verdicts(hands: pl.DataFrame, findings: pl.DataFrame) -> pl.DataFrame:
    is_error = pl.col("severity") == ERROR
    counts = findings.group_by("hand_key").agg(errors=is_error.sum(), warnings=(~is_error).sum())
    verdict = (
        pl.when(pl.col("verdict") == VOID)
        .then(pl.lit(VOID))
        .when(pl.col("errors") > 0)
        .then(pl.lit(VIOLATIONS))
        .otherwise(pl.lit(CLEAN))
    )
    return hands.join(counts, on="hand_key", how="left", maintain_order="left").with_columns(
        pl.col("errors", "warnings").fill_null(0).cast(pl.Int64), verdict=verdict
    )
