"""What `check` says of a hand. The fields are the keys of `check --format jsonl`."""

from dataclasses import dataclass, field
from decimal import Decimal


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One breach of one rule."""

    rule: str
    severity: str
    street: str | None
    player: str | None
    line: int
    event: int | None = None
    row_id: str | None = None
    expected: str
    actual: str
    amount: Decimal
    message: str
    setting: str | None = None
    owed: dict[str, Decimal] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Settlement:
    """Who is owed what after a hand with an error. With `house`, `owed` adds up to zero."""

    basis: str
    owed: dict[str, Decimal]
    house: Decimal
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class Unchecked:
    """A rule that could not be checked."""

    rule: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Inference:
    """Something that the record leaves out, and that was assumed."""

    name: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class PassedOver:
    """A line that was not understood, but holds no play."""

    line: int
    text: str
    undone: str | None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The audit of one hand, or why a piece of the input was not audited."""

    file: str
    line: int
    site: str | None
    hand_id: str | None
    game: str | None
    rulebook: str | None
    verdict: str
    reason: str | None = None
    net: dict[str, Decimal]
    rake: Decimal
    findings: tuple[Finding, ...]
    settlement: Settlement | None = None
    unchecked: tuple[Unchecked, ...]
    inferred: tuple[Inference, ...] = ()
    passed_over: tuple[PassedOver, ...] = ()
