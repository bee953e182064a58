"""What `check` says about one hand, and its line of JSON."""

import json
from json.encoder import encode_basestring_ascii as quoted
from typing import Any, Final

from audit.outcome import Outcome
from audit.remedies import Settlement
from audit.result import CLEAN, ERROR, NO_EVENT, VIOLATIONS, VOID, Finding, Unchecked
from audit.settling.combine import settle
from ingest.inference import Inference, PassedOver
from ingest.model import PROCEDURE
from ingest.money import money_text

_MAX_CACHED: Final = 20_000
_name_json: Final[dict[str, str]] = {}
_money_json: Final[dict[int, str]] = {}
_unchecked_json: Final[dict[tuple[Unchecked, ...], str]] = {}
_last_unchecked: Final[list[tuple[tuple[Unchecked, ...], str]]] = [((), "[]")]


class Verdict:
    """An outcome without its hand and replay: small enough to send to a process or a file."""

    def __init__(
        self,
        file: str,
        line: int,  # where the hand starts
        site: str,
        hand_id: str,
        game: str,
        rulebook: str,
        verdict: str,
        reason: str,
        reason_line: int,
        net: dict[str, int],
        rake: int,
        findings: list[Finding],
        unchecked: tuple[Unchecked, ...],
        logged: bool,  # a table log, whose events have indexes
        quotes: dict[tuple[int, int], str],  # the source of a finding, by line and event
        passed_over: tuple[PassedOver, ...] = (),
        inferred: tuple[Inference, ...] = (),
        settlement: Settlement | None = None,
    ) -> None:
        self.file = file
        self.line = line
        self.site = site
        self.hand_id = hand_id
        self.game = game
        self.rulebook = rulebook
        self.verdict = verdict
        self.reason = reason
        self.reason_line = reason_line
        self.net = net
        self.rake = rake
        self.findings = findings
        self.unchecked = unchecked
        self.logged = logged
        self.quotes = quotes
        self.passed_over = passed_over
        self.inferred = inferred
        self.settlement = settlement

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, (
            self.file, self.line, self.site, self.hand_id, self.game, self.rulebook, self.verdict,
            self.reason, self.reason_line, self.net, self.rake, self.findings, self.unchecked,
            self.logged, self.quotes, self.passed_over, self.inferred, self.settlement,
        )  # fmt: skip


def verdict_of(outcome: Outcome) -> Verdict:
    hand_text, hand = outcome.hand_text, outcome.hand
    unchecked = outcome.unchecked
    if outcome.settings is not None and outcome.replay is not None:
        unchecked += outcome.settings.room_rules
    return Verdict(
        hand_text.file, hand_text.line, outcome.site, outcome.hand_id, outcome.game,
        outcome.rulebook, outcome.verdict, outcome.reason, outcome.reason_line or hand_text.line,
        outcome.net, outcome.rake, outcome.findings, unchecked,
        hand is not None and hand.records & PROCEDURE != 0, {},
        () if hand is None else hand.passed_over, () if hand is None else hand.inferences,
        outcome.settlement,
    )  # fmt: skip


def is_set_aside(verdict: str) -> bool:
    return verdict != CLEAN and verdict != VIOLATIONS and verdict != VOID


def add_second_pass(first: Verdict, findings: list[Finding], gaps: list[Unchecked]) -> None:
    """The rules that span hands concern how a hand starts, so their findings come first."""
    if first.verdict == CLEAN and any(found.severity == ERROR for found in findings):
        first.verdict = VIOLATIONS
    if findings:
        first.findings, first.settlement = settle(findings + first.findings, first.net)
    listed = [gap.rule for gap in first.unchecked]
    first.unchecked += tuple([gap for gap in gaps if gap.rule not in listed])


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    parsed: dict[str, Any] = json.loads(verdict_line(verdict))
    return parsed


def verdict_line(verdict: Verdict) -> str:
    """One line of ASCII JSON. Put together by hand, since a generic encoder is the slower part."""
    parts = [
        '{"file": ', _name(verdict.file), ', "line": ', str(verdict.line),
        ', "site": ', _text(verdict.site),
        ', "hand_id": ', quoted(verdict.hand_id) if verdict.hand_id else "null",
        ', "game": ', _text(verdict.game), ', "rulebook": ', _text(verdict.rulebook),
        ', "verdict": "', verdict.verdict, '", ', _reason(verdict), '"net": {', _net(verdict.net),
        '}, "rake": "', _money(verdict.rake), '", "findings": [', _findings(verdict), "], ",
        _settlement(verdict.settlement), '"unchecked": ', _unchecked(verdict.unchecked),
        _inferred(verdict.inferred), _passed_over(verdict.passed_over), "}\n",
    ]  # fmt: skip
    return "".join(parts)


def _net(net: dict[str, int]) -> str:
    parts: list[str] = []
    for name, won in net.items():
        parts.append(_name(name))
        parts.append(': "')
        parts.append(_money(won))
        parts.append('", ')
    if parts:
        parts[-1] = '"'
    return "".join(parts)


def _findings(verdict: Verdict) -> str:
    if not verdict.findings:
        return ""
    return ", ".join([_finding(found, verdict.logged) for found in verdict.findings])


def _text(value: str) -> str:
    return _name(value) if value else "null"


def _name(name: str) -> str:
    text = _name_json.get(name)
    if text is None:
        if len(_name_json) >= _MAX_CACHED:
            _name_json.clear()
        text = _name_json[name] = quoted(name)
    return text


def _money(amount: int) -> str:
    text = _money_json.get(amount) if amount else "0"
    if text is None:
        if len(_money_json) >= _MAX_CACHED:
            _money_json.clear()
        text = _money_json[amount] = money_text(amount)
    return text


def _reason(verdict: Verdict) -> str:
    reason = verdict.reason
    if not reason:
        return ""
    if is_set_aside(verdict.verdict):
        reason = f"{verdict.file}:{verdict.reason_line}: {reason}"
    return f'"reason": {quoted(reason)}, '


def _settlement(settlement: Settlement | None) -> str:
    if settlement is None:
        return ""
    fields = {
        "basis": settlement.basis,
        "owed": {name: money_text(amount) for name, amount in settlement.owed},
        "house": money_text(settlement.house),
    }
    if settlement.reason:
        fields["reason"] = settlement.reason
    return f'"settlement": {json.dumps(fields)}, '


def _inferred(inferences: tuple[Inference, ...]) -> str:
    if not inferences:
        return ""
    listed = [f'{{"name": "{one.name}", "reason": {_name(one.reason)}}}' for one in inferences]
    return f', "inferred": [{", ".join(listed)}]'


def _passed_over(lines: tuple[PassedOver, ...]) -> str:
    if not lines:
        return ""
    listed = [{"line": one.line, "text": one.text, "undone": one.undone or None} for one in lines]
    return f', "passed_over": {json.dumps(listed)}'


def _finding(found: Finding, logged: bool) -> str:
    fields: dict[str, object] = {
        "rule": found.rule,
        "severity": found.severity,
        "street": found.street or None,
        "player": found.player or None,
        "line": found.line,
    }
    if logged:
        fields["event"] = None if found.event == NO_EVENT else found.event
    if found.row_id:
        fields["row_id"] = found.row_id
    fields["expected"] = found.expected
    fields["actual"] = found.actual
    fields["amount"] = money_text(found.amount)
    fields["message"] = found.message
    if found.setting:
        fields["setting"] = found.setting
    if found.owed:
        fields["owed"] = {name: money_text(amount) for name, amount in found.owed}
    return json.dumps(fields)


def _unchecked(gaps: tuple[Unchecked, ...]) -> str:
    """Most hands share the very tuple of the one before, which then needs no hashing."""
    last, text = _last_unchecked[0]
    if gaps is not last:
        text = _unchecked_text(gaps)
        _last_unchecked[0] = gaps, text
    return text


def _unchecked_text(gaps: tuple[Unchecked, ...]) -> str:
    text = _unchecked_json.get(gaps)
    if text is None:
        if len(_unchecked_json) >= _MAX_CACHED:
            _unchecked_json.clear()
        text = json.dumps([{"rule": gap.rule, "reason": gap.reason} for gap in gaps])
        _unchecked_json[gaps] = text
    return text
