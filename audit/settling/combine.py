"""One settlement from all of a hand's findings.

It needs no replay, so it can be made again whenever a later hand adds a finding or takes one away.
"""

from typing import Final

from audit.remedies import RECOMPUTED, REFUND, RESTORED, STANDS, UNDETERMINED, Owed, Settlement
from audit.result import ERROR, Finding

BY_RULEBOOK: Final = "the rulebook leaves this fault to a person"


def settle(findings: list[Finding], net: dict[str, int]) -> tuple[list[Finding], Settlement | None]:
    """The findings come back with an `owed` each, and those add up to the settlement's."""
    errors = [found for found in findings if found.severity == ERROR]
    if not errors:
        return [_owing(found, _share(found, RECOMPUTED)) for found in findings], None
    basis = _basis([found.remedy for found in errors])
    leading = next(found for found in errors if _basis([found.remedy]) == basis)
    settled = [
        _owing(found, _losses(found, net))
        if found is leading and basis == REFUND
        else _owing(found, _share(found, basis))
        for found in findings
    ]
    owed = added([part for found in settled for part in found.owed])
    house = -sum([amount for _, amount in owed])
    reason = (leading.doubt or BY_RULEBOOK) if basis == UNDETERMINED else ""
    rules = [found.rule for found in errors if _basis([found.remedy]) == basis]
    rules += [found.rule for found in settled if found.owed]
    return settled, Settlement(basis, owed, house, reason, tuple(dict.fromkeys(rules)))


def added(parts: list[tuple[str, int]]) -> Owed:
    """One amount for each player, the most owed first, and none that is zero."""
    totals: dict[str, int] = {}
    for name, amount in parts:
        totals[name] = totals.get(name, 0) + amount
    return tuple(sorted([part for part in totals.items() if part[1]], key=lambda part: -part[1]))


def _basis(remedies: list[str]) -> str:
    for basis in (REFUND, UNDETERMINED, RECOMPUTED):
        if basis in remedies:
            return basis
    return RECOMPUTED if RESTORED in remedies else STANDS


def _share(found: Finding, basis: str) -> Owed:
    if found.remedy == RESTORED:
        return found.claim if basis in (RECOMPUTED, REFUND) else ()
    return found.claim if found.remedy == basis == RECOMPUTED else ()


def _losses(found: Finding, net: dict[str, int]) -> Owed:
    """The finding's own claim is for backers with no seat, who have no net."""
    return added([(name, -won) for name, won in net.items() if won < 0] + list(found.claim))


def _owing(found: Finding, owed: Owed) -> Finding:
    return found._replace(owed=owed)
