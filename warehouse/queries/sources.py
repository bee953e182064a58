"""Stored texts read again, with the rulebooks that judged them. Nothing here is redacted."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from audit.rulebooks import Rulebooks
from audit.settings import Settings
from ingest.hand_text import HandText
from ingest.model import Hand
from ingest.read import read_hand_text
from warehouse.database import Connection, scalar
from warehouse.sql import Where, bind


class Reading(NamedTuple):
    """What a replay needs."""

    hand: Hand
    settings: Settings


def hand_texts(connection: Connection, keys: list[int]) -> dict[int, HandText]:
    where = Where().among(keys)
    sql = "SELECT hand_key, file, line, text, form, context FROM texts WHERE ?"
    return {
        key: HandText(*values) for key, *values in connection.execute(*bind(sql, where)).fetchall()
    }


def rulebooks_of(connection: Connection, run_id: int) -> Rulebooks:
    sql = "SELECT rulebooks FROM stored_runs WHERE run_id = ?"
    return _restored(scalar(connection, sql, [run_id]))


@lru_cache(maxsize=16)
def _restored(resolved: str) -> Rulebooks:
    return Rulebooks.from_resolved(json.loads(resolved))


def reread(hand_text: HandText, rulebooks: Rulebooks) -> Reading | None:
    """None if this version's reader refuses what an earlier one took."""
    hand = read_hand_text(hand_text)
    return Reading(hand, rulebooks.settings_for(hand)) if isinstance(hand, Hand) else None


def readings(connection: Connection, runs: Mapping[int, int]) -> dict[int, Reading | None]:
    """By hand key. `runs` gives the run that judged each hand."""
    books = {run_id: rulebooks_of(connection, run_id) for run_id in set(runs.values())}
    texts = hand_texts(connection, list(runs))
    return {key: reread(hand_text, books[runs[key]]) for key, hand_text in texts.items()}
