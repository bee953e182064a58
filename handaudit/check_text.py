"""Verdicts as a compiler would print them, and the summary that follows."""

from audit.remedies import BASES, Settlement
from audit.result import CLEAN, ERROR, NO_EVENT, VIOLATIONS, VOID, WARNING, Finding
from audit.tally import Tally, errors_in, is_lost, is_many, set_aside_in
from audit.verdict import Verdict, is_set_aside
from handaudit.common import counted, safe
from handaudit.styles import BOLD, COLOURS, DIM, NOT_AUDITED, columns, paint
from ingest.hand_text import SUMMARY
from ingest.inference import PassedOver
from ingest.money import money_text


def verdict_text(verdict: Verdict, colour: bool = False) -> str:
    """Nothing for a hand with nothing to report."""
    if is_set_aside(verdict.verdict):
        return _set_aside(verdict, colour)
    entries = [_finding(verdict, found, colour) for found in verdict.findings]
    if verdict.settlement is not None:
        entries.append(_settlement(verdict, verdict.settlement, colour))
    return "".join(entries + [_passed_over(verdict, line, colour) for line in verdict.passed_over])


def finding_label(found: Finding, colour: bool) -> str:
    return paint(f"{found.severity}[{found.rule}]", COLOURS[found.severity], colour)


def comparison(found: Finding) -> str:
    stake = f"; {money_text(found.amount)} at stake" if found.amount else ""
    return safe(f"expected {found.expected}; found {found.actual}{stake}")


def _finding(verdict: Verdict, found: Finding, colour: bool) -> str:
    place = [f"hand {verdict.hand_id}", verdict.game]
    if found.street:
        place.append(found.street)
    if verdict.logged and found.event != NO_EVENT:
        place.append(f"event {found.event}")
    if found.row_id:
        place.append(f"row {found.row_id}")
    return _entry(
        f"{_location(verdict, found.line, colour)} {finding_label(found, colour)}: "
        + safe(found.message),
        verdict.quotes.get((found.line, found.event), ""),
        f"{safe(', '.join(place))}: {comparison(found)}",
        colour,
    )


def _settlement(verdict: Verdict, settlement: Settlement, colour: bool) -> str:
    label = paint(f"settlement[{settlement.basis}]", BOLD, colour)
    headline = f"{_location(verdict, verdict.line, colour)} {label}: {debts_text(settlement)}"
    return _entry(headline, "", safe(f"hand {verdict.hand_id}: {BASES[settlement.basis]}"), colour)


def debts_text(settlement: Settlement) -> str:
    debts = [
        f"{name} {'is owed' if amount > 0 else 'owes'} {money_text(abs(amount))}"
        for name, amount in [*settlement.owed, ("the house", settlement.house)]
        if amount
    ]
    return safe(settlement.reason or ", ".join(debts) or "nobody is owed anything")


def _passed_over(verdict: Verdict, line: PassedOver, colour: bool) -> str:
    return _entry(
        f"{_location(verdict, line.line, colour)} note: this line is not understood, "
        "and was passed over",
        line.text,
        safe(f"hand {verdict.hand_id} was audited without it; {line.undone}".removesuffix("; ")),
        colour,
    )


def _set_aside(verdict: Verdict, colour: bool) -> str:
    line = verdict.reason_line
    label = paint(verdict.verdict, NOT_AUDITED, colour)
    note = f"hand {verdict.hand_id}, from line {verdict.line}, was not audited"
    return _entry(
        f"{_location(verdict, line, colour)} {label}: {safe(verdict.reason)}",
        verdict.quotes.get((line, NO_EVENT), ""),
        safe(note) if verdict.hand_id else "",
        colour,
    )


def _location(verdict: Verdict, line: int, colour: bool) -> str:
    return paint(f"{safe(verdict.file)}:{line}:", BOLD, colour)


def _entry(headline: str, quote: str, note: str, colour: bool) -> str:
    lines = [headline]
    if quote:
        lines.append(f"    | {safe(quote)}")
    if note:
        lines.append(paint(f"    = {note}", DIM, colour))
    return "\n".join(lines) + "\n\n"


def cause_text(cause: str, colour: bool = False) -> str:
    return f"{paint('Likely cause:', BOLD, colour)} {cause}\n\n" if cause else ""


def reason_text(reason: str, items: int, colour: bool = False) -> str:
    return f"{paint(f'{items:,} set aside for one reason:', BOLD, colour)} {safe(reason)}\n\n"


def summary_text(tally: Tally, colour: bool = False) -> str:
    if not tally.verdicts:
        return "No hands were found.\n"
    sections = {
        "Findings": _by_rule(tally),
        "Not audited": _by_verdict(tally),
        "Could not be checked (hands)": _by_reason(tally),
        "Passed over (lines)": [
            [f"{count:,}", undone or "no cross-check was left undone"]
            for undone, count in sorted(tally.passed_over.items())
        ],
    }
    lines = []
    for title, rows in sections.items():
        if rows:
            lines += [paint(title, BOLD, colour), *columns(rows, right=(0,)), ""]
    lead = [
        reason_text(reason, items, colour)
        for reason, items in tally.reasons.most_common(1)
        if is_many(items, tally.verdicts.total())
    ]
    return "".join(lead) + "\n".join([*lines, paint(_totals(tally), BOLD, colour), ""])


def _by_rule(tally: Tally) -> list[list[str]]:
    ranked = sorted(tally.findings.items(), key=lambda item: (item[0][1], -item[1], item[0][0]))
    return [[f"{count:,}", severity, rule] for (rule, severity), count in ranked]


def _by_verdict(tally: Tally) -> list[list[str]]:
    counts = sorted(tally.verdicts.items())
    return [[f"{count:,}", verdict] for verdict, count in counts if is_lost(verdict)]


def _by_reason(tally: Tally) -> list[list[str]]:
    rules: dict[tuple[int, str], list[str]] = {}
    for gap, count in sorted(tally.unchecked.items()):
        rules.setdefault((-count, gap.reason), []).append(gap.rule)
    return [
        [f"{-count:,}", f"{', '.join(names)}: {safe(reason)}"]
        for (count, reason), names in sorted(rules.items())
    ]


def _totals(tally: Tally) -> str:
    verdicts, aside, errors = tally.verdicts, set_aside_in(tally), errors_in(tally)
    parts = [f"{verdicts[CLEAN]:,} clean", f"{verdicts[VIOLATIONS]:,} with violations"]
    if verdicts[VOID]:
        parts.append(f"{verdicts[VOID]:,} void")
    hands = verdicts.total() - aside - verdicts[SUMMARY]
    books = ", ".join(sorted(name for name in tally.rulebooks if name))
    under = f" under {safe(books)}" if books else ""
    return (
        f"{counted(hands, 'hand')} audited{under}: {', '.join(parts)}. "
        f"{counted(errors, ERROR)}, {counted(tally.findings.total() - errors, WARNING)}"
        + (f", {aside:,} not audited." if aside else ".")
        + (f" Tournament summaries read: {verdicts[SUMMARY]:,}." if verdicts[SUMMARY] else "")
    )
