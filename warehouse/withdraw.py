"""Taking back an import, in one transaction. Nothing is deleted.

The run's results end, and so do those of every hand that it gave a text to. What other runs stored
of those hands is then imported again, as if the run had never been.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Final

import polars as pl

from warehouse import runs
from warehouse.database import Connection, Database, records, scalar
from warehouse.errors import NotWithdrawable, UnknownRun, WarehouseError
from warehouse.evidence import chain
from warehouse.frames import fetch, now, one_row
from warehouse.load import repeats, retire
from warehouse.load.store import Store
from warehouse.load.texts import rulebooks_of
from warehouse.load.work import FromStore, audit_task
from warehouse.reaudit import Change, change_of
from warehouse.room_rules.judge import after_withdrawal
from warehouse.schema import standing

_PAGE: Final = 5000  # texts read at a time

# A text that could not be read, or was blocked, bears on no other.
_LEAVING: Final = """
WITH own AS (
    SELECT hand_key FROM stored_texts WHERE run_id = $1
), bearing AS (
    SELECT hand_key, identity FROM derived_records
    ANTI JOIN (FROM standing_set_aside WHERE verdict <> 'conflicting') USING (hand_key)
)
FROM own UNION SELECT hand_key FROM bearing
WHERE identity IN (SELECT identity FROM bearing SEMI JOIN own USING (hand_key))
"""
# Texts that stand for nothing: those just retired or handed on, and any found to be repeats.
# Hands go first, so that each keeps its key. A reaudit has judged all that came before its end.
_WAITING: Final = """
SELECT hand_key, coalesce((
    SELECT max(edition) FROM stored_run_ends e
    WHERE edition > 0 AND e.batch_id > least(t.batch_id, ended.batch_id)
), t.run_id) AS judge
FROM stored_texts t ANTI JOIN derived_records USING (hand_key)
ANTI JOIN stored_withdrawn_runs USING (run_id) LEFT JOIN stored_run_ends ended USING (run_id)
ORDER BY hand_key NOT IN (SELECT hand_key FROM {hands}), run_id, file_number, line, hand_key
"""
_TEXTS: Final = """SELECT hand_key, file, line, text, form, context FROM stored_texts
    JOIN asked USING (hand_key) WHERE hand_key BETWEEN ? AND ? ORDER BY turn"""
_DECIDED: Final = """
SELECT DISTINCT finding_id FROM {findings}
ANTI JOIN standing_findings USING (finding_id, expected, actual, amount)
WHERE finding_id IN (
    SELECT finding_id FROM stored_triage GROUP BY ALL HAVING arg_max(status, batch_id) <> 'open'
)
"""


@dataclass(frozen=True)
class Withdrawal:
    run_id: int
    reason: str
    withdrawn_by: str
    withdrawn_at: datetime
    hands: int  # how many went
    restored: int  # hands that other runs' records of them now stand for
    set_aside: int  # how many items went
    appeared: Change
    went: Change
    reopened: int  # decisions about findings that went, which corrected data must not inherit
    send_again: list[dict[str, Any]]  # the `files_to_resend` view's rows
    digest: str


def withdraw(database: Database, run_id: int, reason: str, who: str) -> Withdrawal:
    reason = reason.strip()
    if not (reason and who.strip()):
        raise WarehouseError("a withdrawal must give its reason, and say who made it")
    with database.write() as connection:
        _refuse(connection, run_id)
        before, at = chain.head(connection)[0], now()
        row = one_row(run_id=run_id, reason=reason, who=who, withdrawn_at=at)
        chain.append(connection, {"stored_withdrawn_runs": row})
        repeats.hand_on(connection, run_id)
        places = retire.retire(connection, fetch(connection, _LEAVING, [run_id]))
        _import_again(database, connection, before)
        retire.close_gaps(connection, places)
        after_withdrawal(connection, before)
        retire.drop_empty_tallies(connection)

        hands, findings, aside = (
            standing(f"stored_{rows}", before) for rows in ("hands", "findings", "set_aside")
        )
        decided = fetch(connection, _DECIDED.format(findings=findings))
        note = f"Run {run_id} was withdrawn: {reason}"
        decision = one_row(status="open", note=note, who=who, decided_at=at)
        chain.append(connection, {"stored_triage": decided.join(decision, how="cross")})

        def others(rows: str, than: str) -> int:
            sql = f"SELECT count(*) FROM {rows} ANTI JOIN {than} USING (hand_key)"
            return int(scalar(connection, sql))

        same = "USING (finding_id, severity)"
        return Withdrawal(
            run_id=run_id,
            reason=reason,
            withdrawn_by=who,
            withdrawn_at=at.replace(tzinfo=UTC),
            hands=others(hands, "standing_hands"),
            restored=others("standing_hands", hands),
            set_aside=others(f"(FROM {aside} WHERE verdict <> 'summary')", "standing_set_aside"),
            appeared=change_of(connection, f"FROM standing_findings ANTI JOIN {findings} {same}"),
            went=change_of(connection, f"FROM {findings} ANTI JOIN standing_findings {same}"),
            reopened=decided.height,
            send_again=records(
                connection,
                "SELECT * EXCLUDE (withdrawn_run) FROM files_to_resend WHERE withdrawn_run = ?"
                " ORDER BY file",
                [run_id],
            ),
            digest=chain.head(connection)[1],
        )


def _refuse(connection: Connection, run_id: int) -> None:
    last = scalar(connection, "SELECT coalesce(max(run_id), 0) FROM stored_runs")
    if not 0 < run_id <= last:
        raise UnknownRun(f"there is no run {run_id}; this database has had {last}")
    [run] = records(connection, "FROM runs WHERE run_id = ?", [run_id])
    if run["kind"] == runs.REAUDIT:
        raise NotWithdrawable(
            f"run {run_id} is a reaudit, which imported nothing; to undo it, run"
            " `handaudit reaudit` with the earlier rulebooks"
        )
    if run["withdrawn_at"]:
        raise NotWithdrawable(
            f"run {run_id} was withdrawn already, by {run['withdrawn_by']} at"
            f" {run['withdrawn_at']:%Y-%m-%d %H:%M} UTC: {run['withdrawal_reason']}"
        )
    if going := scalar(connection, "FROM runs WHERE status = 'running'"):
        # It may have passed over files because this run had read them.
        raise NotWithdrawable(f"run {going} is still going; withdraw when it has ended")


def _import_again(database: Database, connection: Connection, before: int) -> None:
    waiting = fetch(connection, _WAITING.format(hands=standing("stored_hands", before)))
    for _, turn in waiting.group_by(pl.col("judge").rle_id().alias("turn"), maintain_order=True):
        judge = turn["judge"][0]
        store = Store(database, judge, rulebooks_of(connection, judge), (), reaudit=True)
        for page in turn.select("hand_key").with_row_index("turn").iter_slices(_PAGE):
            keys = page["hand_key"]
            texts = fetch(connection, _TEXTS, [keys.min(), keys.max()], asked=page)
            task = [FromStore(*row) for row in texts.iter_rows()]
            store.admit_again(connection, audit_task(store.rulebooks, task))
