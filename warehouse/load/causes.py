"""What explains much of a run: the likely cause of its errors, or one reason for setting aside."""

from typing import Final

from audit.causes import likely_cause
from audit.tally import FAULTY, SAMPLE, TABLE_LOG
from warehouse.database import Database
from warehouse.load.texts import rulebooks_of
from warehouse.queries.set_aside import Reason, leading_reason
from warehouse.runs import Summary
from warehouse.sql import Where

_SUSPECTS: Final = """
SELECT hand_key FROM standing_hands WHERE run_id = $1 AND list_contains($2, verdict)
UNION ALL SELECT hand_key FROM stored_set_aside WHERE run_id = $1 AND list_contains($2, verdict)
"""
_SAMPLE: Final = f"""
SELECT text, (SELECT count(*) FROM ({_SUSPECTS})) FROM stored_texts
WHERE run_id = $1 AND form = $3 AND hand_key IN ({_SUSPECTS}) ORDER BY hand_key LIMIT {SAMPLE}
"""


def cause_in_run(database: Database, summary: Summary) -> str:
    if not (summary.errors or summary.unreported_lost):
        return ""
    run_id, hands = summary.run_id, summary.imported + summary.set_aside
    with database.read() as connection:
        rows = connection.execute(_SAMPLE, [run_id, list(FAULTY), TABLE_LOG]).fetchall()
        rulebooks = rulebooks_of(connection, run_id)
    return likely_cause([text for text, _ in rows], rows[0][1], hands, rulebooks) if rows else ""


def reason_in_run(database: Database, summary: Summary) -> Reason | None:
    if not summary.unreported_set_aside:
        return None
    theirs = Where().add("list_contains(?, run_id)", [summary.run_id, *summary.reported_for])
    with database.read() as connection:
        return leading_reason(connection, theirs, summary.hands_seen)
