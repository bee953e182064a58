"""Hands and findings as the queries return them."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from audit.remedies import BASES
from warehouse.queries.values import HandVerdict, Money, Record, Severity, Stated, Status, Time


def _by_player(owed: Any) -> Any:
    return {one["player"]: one["amount"] for one in owed} if isinstance(owed, list) else owed


class Decision(Record):
    status: Status
    note: str
    who: str
    decided_at: Time


class Finding(Record):
    finding_id: str
    site: str
    hand_id: str
    rule: str
    severity: Severity
    street: Stated
    player: Stated
    file: Stated
    line: int
    event: int | None = Field(description="The index of the event at fault, from 0.")
    expected: str
    actual: str
    amount: Money = Field(description="The money at stake.")
    currency: str
    message: str
    setting: Stated = Field(description="The assumed rulebook setting that it rests on.")
    owed: Annotated[dict[str, Money], BeforeValidator(_by_player)] = Field(
        description="Its part of the settlement: who was underpaid (positive) or overpaid."
    )
    game: str
    started_at: Time | None
    table_name: str
    stakes: str
    rulebook: str
    status: Status
    note: str
    decided_by: Stated
    decided_at: Time | None
    hand_key: int
    ordinal: int
    run_id: int
    row_id: Stated = Field(description="Its event's row in the card room's own tables.")
    audience: Stated = Field(description="For one of the room's own rules: auditors or players.")
    history: list[Decision] = Field(default=[], exclude=True)  # for the pages


class FindingDetail(Finding):
    history: list[Decision] = Field(description="Every triage decision, oldest first.")


class Settlement(Record):
    """Who is owed what after a hand with an error. A player's token sees only his own part."""

    basis: Literal["recomputed", "refund", "stands", "undetermined"]
    owed: dict[str, Money] = Field(description="Each player's due result less his recorded one.")
    house: Money | None = Field(description="It balances `owed`. Null for a player's token.")
    reason: Stated = Field(
        default=None, exclude_if=lambda reason: not reason, description="Why it is undetermined."
    )

    def explanation(self) -> str:
        words = BASES[self.basis] + (f": {self.reason}" if self.reason else "")
        return f"{words[0].upper()}{words[1:]}."


class Seat(Record):
    seat: int
    player: str
    stack: Money | None = Field(description="At the start of the hand.")
    net: Money
    cards: str = Field(description="Down-cards at the end, such as `As Td`; `??` where unknown.")
    up_cards: str
    dealt_in: bool
    is_hero: bool
    is_person: bool = Field(description="False for a position, a passing alias or `Hero`.")
    showed: bool
    seat_index: int
    hand_key: int


class Action(Record):
    event: int
    street: Stated
    player: Stated
    action: str
    amount: Money = Field(description="The chips that this one event moves.")
    cards: str
    up_cards: str
    all_in: bool
    detail: Stated
    seconds: float | None
    line: int
    run: int | None = Field(description="Which board these cards are for, from 1; boards only.")
    inferred: Stated = Field(description="The inference that made or changed it, if any.")


class Inference(Record):
    """Something that the record leaves out, and that was assumed."""

    name: str
    reason: str
    unchecks: list[str] = Field(description="The rules that could not fail because of it.")


class PassedOver(Record):
    """A line that was not understood, and that cannot carry an action, a card or chips in play."""

    line: int
    text: str | None = Field(description="Null for a player's token.")
    undone: Stated = Field(description="The cross-check that this leaves undone.")


class Unchecked(Record):
    rule: str
    reason: str


class HandRow(Record):
    site: str
    hand_id: str
    game: str
    started_at: Time | None
    verdict: HandVerdict
    reason: Stated = Field(description="Why it is void.")
    table_name: str
    hand_number: int | None
    limit_type: str
    stakes: str
    currency: str
    tournament: Stated
    hero: Stated = Field(description="The player whose history this is.")
    rulebook: str
    players: int
    button: int | None
    pot: Money
    rake: Money
    fees: Money
    board: str
    errors: int
    warnings: int
    file: Stated
    line: int
    hand_key: int
    run_id: int


class HandSummary(HandRow):
    seat: Seat | None = Field(
        default=None, description="The seat searched for, or else the hero's."
    )
    position: Stated = Field(default=None, description="That seat's, if there is a button.")
    moves: list[str] = Field(default=[], description="His in each round, such as `check-raise`.")


class HandDetail(HandRow):
    net: dict[str, Money]
    seats: list[Seat]
    actions: list[Action]
    findings: list[Finding]
    settlement: Settlement | None = Field(description="Null unless the hand has an error.")
    unchecked: list[Unchecked]
    inferences: list[Inference]
    passed_over: list[PassedOver]
    text: str | None = Field(description="The original text; null for a player's token.")
