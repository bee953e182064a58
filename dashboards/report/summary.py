"""The first thing that an auditor reads: whether anything needs action, and what."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple, TypeVar

from audit.settings import OFF
from dashboards.formats import count, money, plural, unit
from integrity.results import Examination, Lead
from warehouse.report.blind_spots import AtTable
from warehouse.report.gather import Report
from warehouse.report.money import Accounts
from warehouse.report.rows import Listed
from warehouse.report.spans import Arrivals

Table = TypeVar("Table", bound=AtTable)


class Point(NamedTuple):
    tone: str
    lead: str
    detail: str
    section: str


class Conclusion(NamedTuple):
    tone: str  # error, warning, gain or quiet
    headline: str
    points: list[Point]


def verdict(report: Report, integrity: Examination) -> Conclusion:
    # With no hands of its own, a report mentions leads as it does other periods' errors.
    leading = integrity.leads if _has_news(report) else []
    points = [
        *_many_set_aside(report),
        *_findings(report),
        *_leads(report, leading),
        *_chips(report),
        *_shortfalls(report),
        *_blind_spots(report),
    ]
    leads = sum(lead.status == "open" for lead in leading)
    to_review = f"{plural(leads, 'integrity lead')} to review"
    if errors := report.triage.errors:
        sums = [_sum(purse.at_stake, purse.currency) for purse in report.purses if purse.at_stake]
        shown = [*sums[:3], "more"] if sums[3:] else sums
        at_stake = _joined(shown) or "no money"
        headline = f"Action needed: {plural(errors, 'error')}, with {at_stake} at stake"
        return Conclusion("error", headline + f", and {to_review}" * bool(leads), points)
    if leads:
        return Conclusion("error", f"Action needed: {to_review}", points)
    to_check = plural(len(points), "thing") + " to check"
    if not _has_news(report):
        nightly = isinstance(report.selection.span, Arrivals)
        quiet = "A quiet night: no new hands" if nightly else "A quiet period: no hands"
        if points:
            return Conclusion("warning", f"{quiet} and no findings, but {to_check}", points)
        return Conclusion("quiet", f"{quiet} and no findings", points)
    none = "No errors stand" if report.totals.errors else "No errors"
    if not report.coverage.audited and not report.totals.errors:
        none = "No hand could be audited" if report.coverage.seen else none
    if points:
        return Conclusion("warning", f"{none}: {to_check}", points)
    hands = plural(report.coverage.audited, "hand")
    findings = "no findings stand" if report.totals.dismissed else "no findings"
    return Conclusion("gain", f"No action needed: {findings} in {hands}", points)


def _has_news(report: Report) -> bool:
    return bool(report.coverage.seen or report.totals.errors or report.totals.warnings)


def _sum(amount: Decimal, currency: str) -> str:
    return f"{money(amount, currency)} {unit(currency)}".strip()


def _joined(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _many_set_aside(report: Report) -> Iterator[Point]:
    """It comes first, since every figure after it leaves those hands out."""
    if leading := report.coverage.leading:
        lead = f"{count(report.coverage.aside)} set aside, not audited"
        detail = f"{count(leading.items)} for one reason: {leading.reason}"
        yield Point("warning", lead, detail, "coverage")


def _findings(report: Report) -> Iterator[Point]:
    triage = report.triage
    if triage.errors:
        standing = [rule for rule in report.by_rule.rows if rule.errors > rule.dismissed]
        mostly = f"; most often {_joined([rule.name for rule in standing[:2]])}" if standing else ""
        yield Point(
            "error",
            f"{plural(triage.errors, 'error')} in {plural(triage.faulty_hands, 'hand')}",
            f"{count(triage.open_errors)} to review, {count(triage.confirmed_errors)} confirmed"
            + (mostly if triage.errors > 2 else ""),
            "findings",
        )
    yield from _accounts(report.accounts)
    if triage.warnings:
        detail = (
            f"{count(triage.open_warnings)} to review, {count(triage.confirmed_warnings)} confirmed"
        )
        yield Point("warning", plural(triage.warnings, "warning"), detail, "findings")


def _leads(report: Report, leads: list[Lead]) -> Iterator[Point]:
    """A lead lasts as long as its hands do, so a confirmed one is not raised every night."""
    nightly = isinstance(report.selection.span, Arrivals)
    for status in ("open",) if nightly else ("open", "confirmed"):
        if tests := [lead.test for lead in leads if lead.status == status]:
            lead = plural(len(tests), f"{status} integrity lead")
            yield Point("error", lead, ", ".join(dict.fromkeys(tests)), "integrity")


def _accounts(accounts: Accounts) -> Iterator[Point]:
    unsettled = [row for row in accounts.balances if row.balance or row.to_pay or row.to_claw_back]
    if unsettled:
        sides = []
        for side in ("owed", "paid", "overpaid"):
            amounts = [(getattr(total, side), total.currency) for total in accounts.totals]
            if sums := [_sum(amount, currency) for amount, currency in amounts if amount]:
                sides.append(f"{_joined(sums[:3])}{' and more' * (len(sums) > 3)} {side}")
        lead = f"{plural(len(unsettled), 'player account')} to put right"
        yield Point("error", lead, "; ".join(sides), "money")
    if waiting := sum(row.undetermined > 0 for row in accounts.balances):
        lead = f"{plural(waiting, 'player account')} with an undetermined settlement"
        yield Point("warning", lead, "a person must decide what is owed", "money")
    if accounts.changed:
        lead = f"{plural(accounts.changed.total, 'paid amount')} changed"
        yield Point("warning", lead, "what was paid differs from what is owed", "changed")


def _chips(report: Report) -> Iterator[Point]:
    totals = [row for row in report.reconciliation.totals if row.differing]
    if totals:
        lead = f"Chips do not add up on {plural(sum(row.differing for row in totals), 'table-day')}"
        sums = [_sum(row.over + row.short, row.currency) for row in totals]
        yield Point("warning", lead, f"{_joined(sums)} over or short", "reconciliation")


def _shortfalls(report: Report) -> Iterator[Point]:
    runs = report.provenance.totals
    if runs.unfinished:
        lead = f"{plural(runs.unfinished, 'run')} interrupted"
        yield Point("warning", lead, "hands may be missing until it is run again", "runs")
    if runs.withdrawn:
        lead = f"{plural(runs.withdrawn, 'import')} withdrawn"
        yield Point("warning", lead, "left out of these figures", "runs")
    if runs.running:
        lead = f"{plural(runs.running, 'run')} still going"
        yield Point("warning", lead, "these figures may grow", "runs")
    if (aside := report.coverage.aside) and not report.coverage.leading:
        kinds = ", ".join(f"{count(n)} {kind}" for kind, n in report.coverage.set_aside.items())
        yield Point("warning", f"{count(aside)} set aside, not audited", kinds, "coverage")
    if failed := report.provenance.failed_expectations:
        lead = f"{plural(failed, 'quality check')} failed"
        yield Point("warning", lead, report.provenance.gate.rows[0].description, "gate")


def _blind_spots(report: Report) -> Iterator[Point]:
    spots = report.blind_spots
    if spots.missing:
        lead = f"{plural(spots.missing.rows[0].all_hands, 'hand number')} missing"
        yield Point("warning", lead, f"in {plural(spots.missing.total, 'range')}", "missing")
    if spots.silent:
        lead = f"{plural(spots.silent.total, 'table')} gone silent"
        yield Point("warning", lead, _such_as(spots.silent), "silent")
    if spots.voids:
        lead = f"{plural(report.coverage.void, 'hand')} voided"
        yield Point("warning", lead, _such_as(spots.voids), "voids")
    if spots.softened:
        rules = list(dict.fromkeys(row.rule for row in spots.softened.rows))
        lowered = any(row.severity != OFF for row in spots.softened.rows)
        lead = f"{plural(len(rules), 'rule')} switched off{' or lowered' * lowered}"
        yield Point("warning", lead, ", ".join(rules[:3]) + ", …" * (len(rules) > 3), "softened")
    if spots.chosen:
        yield Point(
            "warning", "Logs chose a rulebook other than house", _such_as(spots.chosen), "chosen"
        )


def _such_as(tables: Listed[Table]) -> str:
    others = f" and {count(tables.total - 1)} more" if tables.total > 1 else ""
    name = shorten(tables.rows[0].table_name) or "an unnamed table"
    return f"\u2068{name}\u2069{others}"  # isolated, so that its direction is its own


def shorten(text: str, most: int = 48) -> str:
    """Other people's text can be of any length. The findings file has it in full."""
    return text if len(text) <= most else text[: most - 1] + "…"
