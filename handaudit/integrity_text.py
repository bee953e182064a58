"""The integrity tests and their leads, for a terminal."""

from collections import Counter
from itertools import groupby

from handaudit.common import counted, safe
from integrity.results import Examination, Lead


def examination_text(found: Examination) -> str:
    if not found.tests:
        return "No hands match, so nothing was tested.\n"
    lines = []
    for (site, game, hands), tests in groupby(found.tests, lambda t: (t.site, t.game, t.hands)):
        lines.append(f"{site}, {game}: {counted(hands, 'hand')}")
        lines += [f"  {t.test:<19}{t.status:<17}{t.reason}".rstrip() for t in tests]
        lines.append("")
    for lead in found.leads:
        lines += [*_lead(lead), ""]
    states = Counter(test.status for test in found.tests)
    still_open = f", {len(found.open_leads()):,} open" if found.leads else ""
    lines.append(
        f"{counted(len(found.leads), 'lead')}{still_open}."
        f" Of the tests, {states['passed']:,} passed,"
        f" {states['too-little-data']:,} had too little data and"
        f" {states['not-possible']:,} were not possible."
    )
    if found.leads:
        lines.append(
            "A lead is a reason to look, never a verdict. `handaudit triage ID` decides it."
        )
    return "".join(safe(line) + "\n" for line in lines)


def _lead(lead: Lead) -> list[str]:
    return [
        f"lead[{lead.test}] {lead.id}: {lead.message}",
        f"    status:   {lead.status}" + "".join(f", by {last.who}" for last in lead.history[-1:])
        if lead.dismissed_at_evidence is None
        else f"    status:   open again; it was dismissed at 10^{lead.dismissed_at_evidence:g}",
        f"    where:    {lead.site}, {', '.join(lead.games)}",
        f"    evidence: honest play gives this less than once in 10^{lead.evidence:g} times"
        f" (a lead takes 10^{lead.needed:g})",
        *(f"    money:    {m.amount:,} {m.currency}, {m.meaning}" for m in lead.money),
        f"    honest:   {lead.honest}",
        f"    hands:    {', '.join(lead.hands)}",
    ]
