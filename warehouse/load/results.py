"""The hand and finding rows that a batch appends, corrections to earlier hands among them."""

from typing import Final

import polars as pl

from audit.result import CLEAN, ERROR, VIOLATIONS, VOID, Finding
from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.load import neighbours
from warehouse.load.findings import CONFLICT, REPLAY, SPAN, bare_rows, full_rows
from warehouse.load.rollups import tallies

_HAND_COLUMNS: Final = (
    "hand_key", "edition", "run_id", "identity", "play", "site", "hand_id", "game", "started_at",
    "verdict", "reason", "table_name", "hand_number", "limit_type", "stakes", "currency",
    "tournament", "hero", "rulebook", "named_rulebook", "players", "button", "ante", "big_blind",
    "big_bet", "pot", "rake", "fees", "board", "file", "line", "unchecked", "actions",
)  # fmt: skip


def result_tables(
    connection: Connection,
    new: pl.DataFrame,
    own: list[tuple[int, Finding]],
    conflicts: list[tuple[int, str, Finding]],
    edition: int,
    run_id: int,
) -> dict[str, pl.DataFrame]:
    """`new` are the hands being imported; `own` and `conflicts` are findings by hand key."""
    links = new.filter(pl.col("link") != "").rename({"unchecked": "own_unchecked"})
    numbered = pl.col("place").eq_missing(pl.col("hand_number"))
    links = links.select(*neighbours.LINK_COLUMNS, numbered=numbered)
    judged = neighbours.judge(connection, links, edition)
    disputed = {key for key, _, _ in conflicts}.difference(new["hand_key"] if conflicts else ())
    old, before = _standing(connection, [*judged.stored, *disputed], edition)
    bare = [
        bare_rows(own, REPLAY),
        bare_rows(judged.findings, SPAN),
        bare_rows([(key, one) for key, _, one in conflicts], CONFLICT, [c[1] for c in conflicts]),
    ]
    hands = new.select(_HAND_COLUMNS)
    if old.height:
        old = _changed(old, before, judged, disputed)
        hands = pl.concat([old.select(_HAND_COLUMNS), hands], how="vertical_relaxed")
        redone = (pl.col("origin") == SPAN) & pl.col("hand_key").is_in(judged.stored)
        bare.insert(0, before.filter(~redone).select(bare[0].columns))
    findings = full_rows(pl.concat(bare, how="vertical_relaxed"), hands, before, run_id)
    if judged.unchecked.height:
        hands = hands.update(judged.unchecked, on="hand_key")
    hands = _with_verdicts(hands, findings)
    return {
        "stored_hands": hands,
        "stored_findings": findings,
        "stored_links": links.select(*neighbours.LINK_COLUMNS, edition=edition),
        "stored_withdrawals": old.select("hand_key", from_batch="batch_id") if old.height else old,
        "stored_tallies": tallies(hands, old),
    }


def _standing(
    connection: Connection, keys: list[int], edition: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The current rows of some stored hands, and their findings."""
    if not keys:
        return pl.DataFrame(), pl.DataFrame()
    hands, findings = (
        fetch(
            connection,
            f"""SELECT r.* FROM {table} r
            ANTI JOIN stored_withdrawals w ON w.hand_key = r.hand_key AND w.from_batch = r.batch_id
            WHERE edition = ? AND r.hand_key IN (FROM asked)""",
            [edition],
            asked=pl.DataFrame({"hand_key": keys}),
        )
        for table in ("stored_hands", "stored_findings")
    )
    return hands, findings.sort("hand_key", "ordinal")


def _changed(
    old: pl.DataFrame, before: pl.DataFrame, judged: neighbours.Judged, disputed: set[int]
) -> pl.DataFrame:
    """Leave alone each hand that was judged again to the same effect."""
    same = old.join(judged.unchecked, on=["hand_key", "unchecked"], how="semi")["hand_key"]
    spanned = before.filter(pl.col("origin") == SPAN)["hand_key"]
    unchanged = set(same) - disputed - set(spanned) - {key for key, _ in judged.findings}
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
