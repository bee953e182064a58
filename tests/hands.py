"""Auditing hands that are written in the notation of `audit.rules.notation`."""

import json

from audit.auditor import Auditor
from audit.rulebooks import load_rulebooks
from audit.rules import example
from audit.rules.notation import table_log
from ingest.hand_text import HandText

STUD, BLIND_DRAW, NO_LIMIT = example.STUD, example.SPREAD, example.NO_LIMIT
POT_LIMIT = NO_LIMIT | {"limit": "pot"}
FIXED_LIMIT = NO_LIMIT | {"limit": "fixed", "small_bet": 2, "big_bet": 4}


def audit_log(log, rulebooks=()):
    hand_text = HandText("test.jsonl", 1, json.dumps(log), "table-log")
    return Auditor(load_rulebooks(rulebooks), trace=True).audit(hand_text)


def audit(play, **keys):
    return audit_log(table_log(play, **keys))


def rules(play, **keys):
    """The ids of the rules that this hand trips, in order. It must have been audited."""
    outcome = audit(play, **keys)
    assert outcome.verdict in ("clean", "violations"), outcome.reason
    return [finding.rule for finding in outcome.findings]
