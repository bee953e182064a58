"""Making the derived tables afresh from the evidence, which is left exactly as it is.

The texts are replayed under the rulebooks that judged them. Today's readers may see a text
otherwise than those that stored it, and then the sealed result holds until a reaudit.
"""

from collections.abc import Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass
from itertools import groupby
from typing import Final

import polars as pl
import polars.selectors as cs

from audit.facts.record import COLUMNS
from audit.rulebooks import Rulebooks
from audit.version import VERSION
from warehouse import schema
from warehouse.database import Connection
from warehouse.evidence import chain
from warehouse.frames import fetch, now, one_row
from warehouse.load import derive
from warehouse.load.audited import Audited
from warehouse.load.batch import IS_HAND, IS_SUMMARY, Batch
from warehouse.load.loader import BATCH_HANDS, is_full
from warehouse.load.plan import in_tasks
from warehouse.load.play_rows import UNCHOSEN
from warehouse.load.rollups import tallies
from warehouse.load.texts import in_pages, last_key, rulebooks_of
from warehouse.load.tournament_results import result_rows
from warehouse.load.work import FromStore, Task, audit_task, in_workers
from warehouse.schema import derived

_TEXTS: Final = """
SELECT hand_key, t.file, t.line, text, form, context, coalesce(copies, []),
    coalesce(h.run_id, t.run_id)
FROM (FROM texts WHERE hand_key BETWEEN $1 AND $2 AND NOT withdrawn) t
LEFT JOIN (SELECT hand_key, run_id FROM hands WHERE hand_key BETWEEN $1 AND $2) h USING (hand_key)
LEFT JOIN (
    SELECT copy_of AS hand_key,
        list((file, line, text, form, context) ORDER BY texts.hand_key) AS copies
    FROM texts WHERE copy_of BETWEEN $1 AND $2 GROUP BY copy_of
) USING (hand_key)
"""
# What could not be read keeps the mark that it had then, so that it is imported once it can be.
_RECORDS: Final = """
SELECT hand_key,
    if(today.hand_id = '', coalesce(h.identity, a.identity, 0), today.identity) AS identity,
    if(a.verdict NOT IN ('blocked', 'conflicting'), a.play, today.play) AS play,
    h.identity IS NOT NULL AS is_hand, a.identity IS NOT NULL AS is_aside
FROM today
LEFT JOIN (FROM standing_hands WHERE {stretch}) h USING (hand_key)
LEFT JOIN (FROM standing_set_aside WHERE {stretch}) a USING (hand_key)
WHERE is_hand OR is_aside OR hand_key IN (SELECT text_key FROM standing_copies)
"""
# The first release sealed more of a seat than its net, and its hands' actions too.
_SEALED_SEATS: Final = f"""
SELECT hand_key, seat_index, player, net, seat, dealt_in, is_hero, showed, stack, cards, up_cards
FROM (FROM stored_nets UNION ALL BY NAME FROM stored_seats WHERE {schema.in_effect()})
WHERE {{stretch}} QUALIFY batch_id = max(batch_id) OVER (PARTITION BY hand_key)
ORDER BY hand_key, seat_index
"""
_SEALED_ACTIONS: Final = schema.expanded("""
SELECT hand_key, entry[1]::INTEGER AS ordinal, entry[2]::INTEGER AS line_offset,
    entry[3]::INTEGER AS street, entry[4]::INTEGER AS kind, entry[5]::INTEGER AS actor,
    coalesce(entry[6], '0')::BIGINT AS amount, (coalesce(entry[9], '') = '1')::INTEGER AS all_in,
    coalesce(nullif(entry[11], '')::BIGINT, -1) AS microseconds,
    concat(entry[7], chr(9), entry[8], chr(9), entry[10], chr(9)) AS words
FROM (SELECT hand_key, unnest(entries(actions)) AS entry FROM standing_hands WHERE {stretch})
""")
_NETS: Final = ("hand_key", "player", "net")


@dataclass
class Rebuilt:
    hands: int = 0
    read_otherwise: int = 0  # hands that today give other players or nets, or cannot be read
    digest: str = ""


def rebuild(connection: Connection, jobs: int = 0) -> Rebuilt:
    """Within the caller's transaction."""
    derived.create(connection)
    connection.execute(
        "DELETE FROM chain_marks WHERE starts_with(table_name, 'derived_')"
        " OR table_name NOT IN (SELECT table_name FROM duckdb_tables())"
    )
    chain.append(connection, {"stored_rebuilds": one_row(started_at=now(), version=VERSION)})
    result, gathered = Rebuilt(), Audited()
    with closing(in_workers(_audit, _tasks(connection), jobs)) as results:
        for audited in results:
            gathered.extend(audited)
            if is_full(gathered, BATCH_HANDS):
                _store(connection, Batch.of(gathered), result)
                gathered = Audited()
    if gathered.rows:
        _store(connection, Batch.of(gathered), result)
    result.digest = chain.head(connection)[1]
    return result


def _tasks(connection: Connection) -> Iterator[tuple[Rulebooks, Task]]:
    rows = in_pages(lambda: nullcontext(connection), _TEXTS, 0, last_key(connection))
    for run_id, judged in groupby(rows, lambda row: row[-1]):
        rulebooks = rulebooks_of(connection, run_id)
        yield from ((rulebooks, task) for task in in_tasks(FromStore(*row[:-1]) for row in judged))


def _audit(task: tuple[Rulebooks, Task]) -> Audited:
    return audit_task(*task)


def _store(connection: Connection, batch: Batch, result: Rebuilt) -> None:
    items = batch.items.with_columns(hand_key="origin")
    stretch = f"hand_key BETWEEN {items['hand_key'][0]} AND {items['hand_key'][-1]}"

    def stored(sql: str, **frames: pl.DataFrame) -> pl.DataFrame:
        return fetch(connection, sql.format(stretch=stretch), (), **frames)

    hands = stored("SELECT * EXCLUDE (actions) FROM standing_hands WHERE {stretch}")
    replayed = items.filter(IS_HAND).join(hands, on="hand_key", how="semi")
    tables = derive.by_hand(batch, replayed)
    read = tables[derive.SEATS].select("hand_key", *batch.seats.drop("item").columns)
    seats = derive.with_hand(_seats(stored(_SEALED_SEATS), read), hands, on="hand_key")
    findings = stored("SELECT hand_key FROM standing_findings WHERE {stretch}")
    actions = _actions(stored(_SEALED_ACTIONS), derive.keyed_actions(batch, replayed), read, seats)
    tables |= derive.by_player(connection, seats, findings) | {
        derive.SEATS: seats,
        derive.ACTIONS: derive.packed(actions),
        derive.RESULTS: result_rows(batch, pl.concat([replayed, items.filter(IS_SUMMARY)])),
        derive.RECORDS: stored(
            _RECORDS, today=items.select("hand_key", "hand_id", "identity", "play")
        ),
        "derived_tallies": tallies(hands, hands.clear()),
    }
    chain.append(connection, tables)
    result.hands += hands.height
    otherwise = seats.join(read.cast({"net": pl.Int64}), on=_NETS, how="anti")
    result.read_otherwise += otherwise["hand_key"].n_unique()


def _seats(sealed: pl.DataFrame, read: pl.DataFrame) -> pl.DataFrame:
    """The sealed seats, with whatever else today's replay knows of the same players."""
    player = ("hand_key", "player")
    seats = sealed.join(read.unique(player), on=player, how="left", maintain_order="left")
    twice = [name for name in sealed.columns if name in read.columns and name not in player]
    luck = (pl.col("all_in_net") - pl.col("net_right")).fill_null(0)
    return (
        seats.with_columns(
            *(pl.coalesce(name, f"{name}_right") for name in twice), all_in_net=luck + pl.col("net")
        )
        .drop(cs.ends_with("_right"))
        .with_columns(
            pl.col("seat", *(name for name, _ in COLUMNS)).fill_null(0),
            pl.col("cards", "up_cards").fill_null(""),
            pl.col("is_hero", "showed").fill_null(False),
            pl.col("dealt_in", "is_person").fill_null(True),
        )
    )


def _actions(
    sealed: pl.DataFrame, today: pl.DataFrame, read: pl.DataFrame, seats: pl.DataFrame
) -> pl.DataFrame:
    """Sealed actions where there are any, and otherwise today's, tied to the sealed seats."""
    today = today.cast(sealed.schema)
    event = ("hand_key", "ordinal", "kind")
    inferred = pl.col("words").str.split("\t").list.get(3, null_on_oob=True)
    more = today.join(sealed, on="hand_key", how="semi").select(
        *event, "run", *UNCHOSEN, inferred=inferred
    )
    marked = (
        sealed.join(more, on=event, how="left")
        .with_columns(
            *(pl.col(name).fill_null(value) for name, value in (UNCHOSEN | {"run": 0}).items()),
            words=(pl.col("words") + pl.col("inferred").fill_null("")).str.strip_chars_end("\t"),
        )
        .drop("inferred")
    )
    places = read.select("hand_key", "player", actor=pl.col("seat_index").cast(pl.Int32)).join(
        seats.select("hand_key", "player", "seat_index").unique(["hand_key", "player"]),
        on=("hand_key", "player"),
    )
    others = (
        today.join(sealed, on="hand_key", how="anti")
        .join(places, on=("hand_key", "actor"), how="left")
        .with_columns(actor=pl.coalesce("seat_index", pl.col("actor").clip(upper_bound=-1)))
    )
    return pl.concat([marked, others.select(marked.columns)], how="vertical_relaxed")
