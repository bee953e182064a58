"""What each finding of a replayed hand would make owed, were there no other to outrank it."""

from audit.engine.pot_replay import PotReplay
from audit.engine.replay import Replay
from audit.remedies import RECOMPUTED, REFUND, UNDETERMINED, Owed
from audit.result import Finding
from audit.settling.combine import added
from audit.settling.recount import CannotRecount, Fault, recount
from audit.ultimate.replay import UltimateReplay
from ingest.events import NOBODY


def with_claims(replay: Replay, findings: list[Finding], corrects: dict[str, str]) -> list[Finding]:
    """`corrects` gives, by rule id, what the recount of a pot is to put right."""
    if isinstance(replay, PotReplay):
        findings = _recounted(replay, [(corrects[found.rule], found) for found in findings])
    backers = _unseated_losses(replay) if isinstance(replay, UltimateReplay) else ()
    return [
        found._replace(claim=backers) if found.remedy == REFUND else found for found in findings
    ]


def _recounted(replay: PotReplay, faults: list[Fault]) -> list[Finding]:
    if not any([kind and found.remedy == RECOMPUTED for kind, found in faults]):
        return [found for _, found in faults]
    try:
        claims = recount(replay.table, replay.payout, faults)
    except CannotRecount as error:
        return [
            found._replace(remedy=UNDETERMINED, doubt=str(error), claim=())
            if kind and found.remedy == RECOMPUTED
            else found
            for kind, found in faults
        ]
    names = [player.name for player in replay.table.players]
    return [
        found._replace(claim=added(list(zip(names, claims[at], strict=True)))) if kind else found
        for at, (kind, found) in enumerate(faults)
    ]


def _unseated_losses(replay: UltimateReplay) -> Owed:
    wagers = [wager for box in replay.boxes for wager in box.wagers if wager.payer == NOBODY]
    losses = added([(wager.payer_name, -wager.net) for wager in wagers])
    return tuple([loss for loss in losses if loss[1] > 0])
