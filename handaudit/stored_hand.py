"""A hand from the database, in the form that `show` prints."""

from pathlib import Path

from audit.lookup import Found
from audit.remedies import Settlement
from audit.result import Unchecked
from audit.verdict import Verdict
from handaudit.common import fail
from handaudit.storage import database_at
from ingest.hand_text import HandText
from ingest.model import PROCEDURE
from ingest.money import UNIT
from warehouse.queries import records
from warehouse.queries.errors import NotFound, NotReplayable
from warehouse.queries.hand import open_hand
from warehouse.queries.scope import Scope


def stored_hand(path: Path, site: str, hand_id: str) -> Found:
    """With the findings that were stored, not those that a new audit would give."""
    try:
        with database_at(path) as database, database.read() as connection:
            opened = open_hand(connection, Scope(), site, hand_id)
        findings = [found for step in opened.steps() for found in step.findings]
    except NotFound:
        fail(f"{path} has no hand {hand_id} from {site}; the form is: show --db FILE SITE HAND_ID")
    except NotReplayable as error:
        fail(error)
    detail = opened.detail
    hand = opened.reading.hand if opened.reading else None
    verdict = Verdict(
        file=detail.file or "",
        line=detail.line,
        site=site,
        hand_id=hand_id,
        game=detail.game,
        rulebook=detail.rulebook,
        verdict=detail.verdict,
        reason=detail.reason or "",
        reason_line=detail.line,
        net={player: int(net * UNIT) for player, net in detail.net.items()},
        rake=int(detail.rake * UNIT),
        findings=findings,
        unchecked=tuple(Unchecked(gap.rule, gap.reason) for gap in detail.unchecked),
        logged=hand is not None and hand.records & PROCEDURE != 0,
        quotes={},
        settlement=None if detail.settlement is None else _in_units(detail.settlement),
    )
    return Found(HandText(verdict.file, detail.line, detail.text or "", ""), hand, verdict)


def _in_units(stored: records.Settlement) -> Settlement:
    owed = tuple((player, int(amount * UNIT)) for player, amount in stored.owed.items())
    return Settlement(stored.basis, owed, int((stored.house or 0) * UNIT), stored.reason or "", ())
