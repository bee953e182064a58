"""What passes between a replay and the rules, so that no replay need know a rule.

A replay stops at named moments and asks the checks that it was handed. A check looks, changes
nothing, and answers. The replay notes the answers and plays on.
"""

from collections.abc import Callable, Sequence
from typing import Any, Final, Generic, TypeVar

from audit.remedies import RECOMPUTED, REFUND, RESTORED, STANDS, UNDETERMINED, Owed
from audit.result import WARNING, Finding, Unchecked

CURRENT: Final = -2  # the event that is being replayed
AT_FAULT: Final = "another fault in the hand may explain what looks wrong"

Scene = TypeVar("Scene", contravariant=True)
Subject = TypeVar("Subject")


class Moment(Generic[Scene, Subject]):
    """A point at which checks are shown a scene, such as the table, and what is happening there."""

    def __init__(self) -> None:
        self.index = len(MOMENTS)
        MOMENTS.append(self)


MOMENTS: Final[list[Moment[Any, Any]]] = []


class Breach:
    """A check's answer that its rule was broken."""

    def __init__(
        self,
        player: int,  # a seat index, or NOBODY
        message: str,
        expected: str,
        actual: str,
        amount: int = 0,  # the money at stake, of either sign
        *,
        event: int = CURRENT,
        line: int = 0,  # where it is not the event's
        street: str | None = None,  # where it is not the current one
        setting: str = "",  # the rulebook key that it rests on
        owed: Owed = (),  # by this fault alone
        doubt: str = "",  # why the record cannot say who is owed what
        stands: bool = False,  # a case that needs no remedy, of a rule that has one
        warning: bool = False,  # a milder case of a rule that otherwise gives errors
        echo: bool = False,  # part of a fault that has been reported: it makes no finding
    ) -> None:
        self.player = player
        self.message = message
        self.expected = expected
        self.actual = actual
        self.amount = abs(amount)
        self.event = event
        self.line = line
        self.street = street
        self.setting = setting
        self.owed = owed
        self.doubt = doubt
        self.stands = stands
        self.warning = warning
        self.echo = echo

    def remedy(self, rule: str, declared: str, rulebook: dict[str, str]) -> str:
        """A remedy in the rulebook overrides the rule's own."""
        if self.doubt and declared in (RECOMPUTED, RESTORED):
            declared = UNDETERMINED
        return rulebook.get(rule, STANDS if self.stands else declared)

    def finding(
        self, rule: str, severity: str, street: str, name: str, line: int, event: int,
        assumed: bool, remedy: str = STANDS,
    ) -> Finding:  # fmt: skip
        """`assumed` is whether the rulebook merely assumes the setting that it rests on."""
        setting = self.setting if assumed else ""
        note = f" (This rests on the assumed setting {setting}.)" if setting else ""
        return Finding(
            rule, severity, street, name, line, event,
            self.expected, self.actual, self.amount, self.message + note, setting, self.owed,
            remedy=remedy, claim=() if remedy == REFUND else self.owed, doubt=self.doubt,
        )  # fmt: skip


class CannotTell:
    """A check's answer that this hand does not show enough."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


Answer = Breach | CannotTell | Sequence[Breach | CannotTell] | None


def each(answer: Answer) -> Sequence[Breach | CannotTell]:
    if isinstance(answer, (Breach, CannotTell)):
        return [answer]
    return answer or ()


class Check:
    """One function of one rule."""

    def __init__(
        self, rule: str, severity: str, remedy: str, function: Callable[[Any, Any], Answer]
    ) -> None:
        self.rule = rule
        self.severity = severity
        self.remedy = remedy
        self.function = function
        self._last_gap = Unchecked(rule, "")

    def unchecked(self, reason: str) -> Unchecked:
        """Hand after hand gives the same reason, so they share one entry."""
        gap = self._last_gap
        if gap.reason != reason:
            gap = self._last_gap = Unchecked(self.rule, reason)
        return gap

    def severity_of(self, breach: Breach, rulebook: dict[str, str]) -> str:
        """A severity in the rulebook, which may be `off`, overrides the rule's own."""
        return rulebook.get(self.rule, WARNING if breach.warning else self.severity)


class Checklist:
    """What is asked of one kind of hand, and what cannot be."""

    def __init__(self) -> None:
        self.at: list[list[Check]] = [[] for _ in MOMENTS]  # by Moment.index
        self.unchecked: tuple[Unchecked, ...] = ()
