"""What is worth an alert, and its words. A new kind is one more function that gives an `Alert`."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Final, NamedTuple

from handaudit.common import counted
from ingest.model import PLAY_MONEY, TOURNAMENT_CHIPS

if TYPE_CHECKING:
    from integrity.results import Lead
    from warehouse.runs import Summary

ANY_CURRENCY: Final = ""
_LISTED: Final = 5


class Alert(NamedTuple):
    title: str  # in our own words, never a user's
    lines: list[str]
    level: str = "warning"  # as Apprise names them: info, warning or failure


class Limits(NamedTuple):
    errors: int | None
    sums: Mapping[str, Decimal]  # by currency, in capitals
    expected_hands: int | None

    def sum_in(self, currency: str) -> Decimal | None:
        """Chips that are no money have a limit only if they are given their own."""
        general = (
            None if currency in (PLAY_MONEY, TOURNAMENT_CHIPS) else self.sums.get(ANY_CURRENCY)
        )
        return self.sums.get(currency.upper(), general)


def of_run(summary: "Summary", limits: Limits) -> Iterator[Alert]:
    yield from _new_errors(summary, limits)
    yield from _no_hands(summary, limits.expected_hands)


def failed(command: str, reason: str) -> Alert:
    after = "What it stored is safe, and the next run that finishes reports it."
    return Alert(f"{command} failed", [f"Cause: {reason}", after], "failure")


def killed(run_id: int) -> Alert:
    lines = [
        f"Run {run_id} stopped without recording its end, as when it is killed or the power fails.",
        "A later run has finished, and has reported what that one stored.",
    ]
    return Alert(f"run {run_id} did not finish", lines, "failure")


def new_leads(leads: "list[Lead]") -> Alert:
    lines = [
        *(f"Lead {one.id}, {one.test}, at {one.site}: {one.message}" for one in leads[:_LISTED]),
        "",
        "A lead is a reason to look, never a verdict. `handaudit integrity` lists them all.",
    ]
    return Alert(counted(len(leads), "new integrity lead"), lines)


def trial(machine: str) -> Alert:
    return Alert("test alert", [f"Alerts from {machine} reach you. Nothing is wrong."], "info")


def _new_errors(summary: "Summary", limits: Limits) -> Iterator[Alert]:
    passed = [
        f"{amount} {currency} is over the limit of {most}."
        for currency, amount in summary.at_stake.items()
        if (most := limits.sum_in(currency)) is not None and Decimal(amount) > most
    ]
    if limits.errors is not None and summary.errors > limits.errors:
        passed.append(f"The count is over the limit of {limits.errors:,}.")
    unlimited = limits.errors is None and not limits.sums
    if not (passed or (unlimited and summary.errors)):
        return
    found = counted(summary.errors, "new error")
    money = ", ".join(f"{amount} {currency}" for currency, amount in summary.at_stake.items())
    rules = [one for one in summary.rules if one["severity"] == "error"]
    first = [one for one in summary.first_findings if one["severity"] == "error"][:_LISTED]
    lines = [
        f"Run {summary.run_id} found {found}. At stake: {money or 'no money'}.",
        *passed,
        "",
        *(f"{one['rule']}: {one['findings']:,}" for one in rules),
        "",
        # A finding's own message may name hidden cards, which should not leave the house.
        *(
            f"Finding {one['finding_id']}, {one['rule']}: {one['site']} hand {one['hand_id']}"
            + (f", player {one['player']}" if one["player"] else "")
            for one in first
        ),
        "`handaudit triage --status open` lists them all.",
        "",
        f"Digest: {summary.digest}",
    ]
    yield Alert(found, lines)


def _no_hands(summary: "Summary", expected: int | None) -> Iterator[Alert]:
    if expected is None:
        short = summary.imported + summary.duplicates == 0
    else:
        short = summary.imported < expected
    if short:
        title = f"only {counted(summary.imported, 'new hand')}"
        counts = (
            f"Run {summary.run_id} imported {counted(summary.imported, 'hand')}, and expected at"
            f" least {expected or 1:,}. It passed over {counted(summary.duplicates, 'duplicate')}"
            f" and set aside {summary.set_aside:,}."
        )
        lines = [counts, "Check that the hands are still being delivered."]
        yield Alert(title if summary.imported else "no hands arrived", lines)
