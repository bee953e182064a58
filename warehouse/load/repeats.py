"""Where a hand's very text was met again, so that it outlasts a withdrawal of its first run."""

from contextlib import nullcontext
from typing import Final

import polars as pl

from warehouse.database import Connection, scalar
from warehouse.evidence import chain
from warehouse.frames import fetch
from warehouse.load.batch import IS_HAND
from warehouse.load.duplicates import RECORD
from warehouse.load.packing import play_of
from warehouse.load.texts import in_pages, last_key
from workers.ordered import batched

_STANDING: Final = "(FROM stored_repeats ANTI JOIN stored_withdrawn_runs USING (run_id))"
_OWN_TEXTS: Final = """
SELECT hand_key, form, context, text FROM stored_texts
WHERE hand_key BETWEEN $1 AND $2 AND run_id = {run_id:d}
    AND hand_key NOT IN (SELECT hand_key FROM standing_set_aside WHERE verdict = 'blocked')
"""
_FIRST_REPEATS: Final = f"""
SELECT play, run_id, file_number, file, line FROM {_STANDING} WHERE play IN (FROM asked)
QUALIFY row_number() OVER (PARTITION BY play ORDER BY batch_id, ordinal) = 1
"""
_PAGE_TEXT: Final = 16 << 20  # characters


def noted(
    connection: Connection, items: pl.DataFrame, known: pl.DataFrame, run_id: int
) -> pl.DataFrame:
    """For `stored_repeats`. A file that keeps growing has each hand noted only once."""
    again = items.filter(IS_HAND).select(*RECORD, "file", file_number="origin", line="text_line")
    again = again.join(known, on=RECORD, how="semi", maintain_order="left").drop("identity")
    if again.height:
        sql = f"SELECT play, file FROM {_STANDING} WHERE play IN (FROM asked)"
        before = fetch(connection, sql, asked=again.select("play"))
        again = again.join(before, on=["play", "file"], how="anti", maintain_order="left")
    return again.with_columns(ordinal=pl.int_range(pl.len()), run_id=run_id)


def hand_on(connection: Connection, run_id: int) -> None:
    """Store each text of a withdrawn run again, under the first other run that met it."""
    if not scalar(connection, f"SELECT count(*) FROM {_STANDING}"):
        return
    sql = _OWN_TEXTS.format(run_id=run_id)
    rows = in_pages(lambda: nullcontext(connection), sql, 0, last_key(connection))
    for page in batched(rows, lambda row: len(row[3]), _PAGE_TEXT):
        own = pl.DataFrame(
            [(play_of(context, text), form, context, text) for _, form, context, text in page],
            {"play": pl.Int64, "form": pl.String, "context": pl.String, "text": pl.String},
            orient="row",
        )
        met = fetch(connection, _FIRST_REPEATS, asked=own.select("play"))
        texts = met.join(own.unique("play"), on="play").sort(
            "run_id", "file_number", "file", "line"
        )
        key = pl.int_range(pl.len(), dtype=pl.Int64) + last_key(connection) + 1
        chain.append(connection, {"stored_texts": texts.drop("play").with_columns(hand_key=key)})
