"""Telling new hands from duplicates and from conflicting records."""

from typing import Final

import polars as pl

from audit.result import ERROR, NO_EVENT, Finding
from audit.rulebooks import Rulebooks
from audit.settings import OFF
from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.load.batch import IS_HAND
from warehouse.load.copies import RECORD, with_own_play

BLOCKED: Final = "blocked"
CONFLICTING: Final = "conflicting"
CONFLICT_RULE: Final = "conflicting-record"

_HAND: Final = ("site", "hand_id")


def known_records(
    connection: Connection, items: pl.DataFrame, edition: int, after_batch: int = 0
) -> pl.DataFrame:
    """What is stored under these identities. Only a hand has a `first_key`."""
    wanted = "edition = $1 AND batch_id > $2 AND identity IN (FROM asked)"
    # Asked first by number alone, since reading every stored id would cost ten times as much.
    known = fetch(
        connection,
        f"""SELECT identity, play, hand_key AS first_key FROM stored_hands WHERE {wanted}
        UNION SELECT identity, play, NULL FROM stored_set_aside WHERE {wanted}""",
        [edition, after_batch],
        asked=items.select("identity"),
    )
    return known.cast(pl.Int64)


def without_duplicates(
    connection: Connection,
    items: pl.DataFrame,
    seats: pl.DataFrame,
    known: pl.DataFrame,
    edition: int,
) -> pl.DataFrame:
    items = with_own_play(connection, items, seats, known, edition)
    unseen = items.select("item", *RECORD).join(known, on=RECORD, how="anti")
    firsts = unseen.group_by(RECORD).agg(pl.col("item").min())
    if firsts.height == items.height:
        return items
    return items.filter(pl.col("item").is_in(firsts["item"].implode()))


def set_aside_again(arrived: pl.DataFrame, kept: pl.DataFrame, known: pl.DataFrame) -> list[int]:
    """The origin of each dropped repeat of something that was set aside before."""
    if kept.height == arrived.height:
        return []
    repeats = arrived.select("item", "origin", *RECORD).join(kept.select("item"), "item", "anti")
    aside = known.filter(pl.col("first_key").is_null())
    return repeats.join(aside, on=RECORD, how="semi")["origin"].to_list()


def with_blocked(items: pl.DataFrame, blocked: dict[int, str]) -> pl.DataFrame:
    if not blocked:
        return items
    reason = pl.col("item").replace_strict(blocked, default=None, return_dtype=pl.String)
    return items.with_columns(
        verdict=pl.when(reason.is_not_null()).then(pl.lit(BLOCKED)).otherwise("verdict"),
        reason=pl.coalesce(reason, "reason"),
    )


def with_conflicts(
    connection: Connection, items: pl.DataFrame, known: pl.DataFrame
) -> pl.DataFrame:
    """The first record of a hand stands. Each later one is set aside, with that one's key."""
    columns = [*_HAND, "hand_key", "file", "line"]
    hands = items.filter(IS_HAND).select(*columns, "identity")
    rivals = known.drop_nulls().join(hands, on="identity", how="semi")
    records = hands.select(columns)
    if rivals.height:
        stored = fetch(
            connection,
            f"SELECT {', '.join(columns)} FROM stored_hands WHERE hand_key IN (FROM rivals)",
            rivals=rivals.select("first_key"),
        )
        records = pl.concat([stored, records])
    elif hands["identity"].n_unique() == hands.height:
        return items.with_columns(first_key=pl.lit(None, pl.Int64))
    firsts = records.unique(_HAND, keep="first", maintain_order=True).select(
        *_HAND, first_key="hand_key", first_place=pl.format("{}:{}", "file", "line")
    )
    later = IS_HAND & (pl.col("first_key") != pl.col("hand_key"))
    reason = pl.format("its play or money differs from the record at {}", "first_place")
    return items.join(firsts, on=_HAND, how="left", maintain_order="left").with_columns(
        verdict=pl.when(later).then(pl.lit(CONFLICTING)).otherwise("verdict"),
        reason=pl.when(later).then(reason).otherwise("reason"),
        first_key=pl.when(later).then("first_key"),
    )


def conflict_findings(items: pl.DataFrame, rulebooks: Rulebooks) -> list[tuple[int, str, Finding]]:
    """For each conflict: the key of the hand that stands, the later record's file, the finding."""
    findings = []
    for row in items.filter(pl.col("verdict") == CONFLICTING).iter_rows(named=True):
        settings = rulebooks.settings(row["site"], row["named_rulebook"], row["game"])
        severity = settings.severities.get(CONFLICT_RULE, ERROR)
        if severity == OFF:
            continue
        finding = Finding(
            rule=CONFLICT_RULE,
            severity=severity,
            street="",
            player="",
            line=row["line"],
            event=NO_EVENT,
            expected=f"the play and money recorded at {row['first_place']}",
            actual=f"a different record at {row['file']}:{row['line']}",
            amount=0,
            message=f"This record of hand {row['hand_id']} differs in play or money from the one"
            f" at {row['first_place']}. Both texts are kept.",
        )
        findings.append((row["first_key"], row["file"], finding))
    return findings
