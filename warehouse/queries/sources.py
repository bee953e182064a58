"""Stored texts read again, with the rulebooks that judged them. Nothing here is redacted."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from audit.settings import Settings
from ingest.copies import merge
from ingest.hand_text import HandText
from ingest.model import Hand
from ingest.read import read_hand_text
from warehouse.database import Connection
from warehouse.load.texts import rulebooks_of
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


def readings(
    connection: Connection, runs: Mapping[int, int], texts: Mapping[int, HandText] | None = None
) -> dict[int, Reading | None]:
    """By hand key, with all that a hand's copies know. `runs` gives the run that judged each.

    None if this version's reader refuses what an earlier one took. Give their `texts` if at hand.
    """
    books = {run_id: rulebooks_of(connection, run_id) for run_id in set(runs.values())}
    copies = defaultdict(list)
    sql = """SELECT copy_of, file, line, text, form, context FROM texts
        WHERE list_contains(?, copy_of) ORDER BY hand_key"""
    for key, *values in connection.execute(sql, [list(runs)]).fetchall():
        copies[key].append(HandText(*values))
    found: dict[int, Reading | None] = dict.fromkeys(runs)
    for key, hand_text in (texts or hand_texts(connection, list(runs))).items():
        if isinstance(hand := read_hand_text(hand_text), Hand):
            found[key] = Reading(merge(hand, copies[key]), books[runs[key]].settings_for(hand))
    return found
