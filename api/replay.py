"""A replay as the API gives it: `replayer`, with exact money and the stored findings."""

from collections import defaultdict
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

import replayer
from ingest.money import to_decimal
from warehouse.queries.hand import OpenHand
from warehouse.queries.records import Finding, Inference, PassedOver, Settlement
from warehouse.queries.values import Money, Record, Stated


def _from_units(amount: Any) -> Any:
    return to_decimal(amount) if isinstance(amount, int) else amount


Chips = Annotated[Money, BeforeValidator(_from_units)]


class Shown(Record):
    model_config = ConfigDict(from_attributes=True)


class Card(Shown):
    text: str = Field(description="Such as `As`; `??` if unknown, or hidden from this token.")
    public: bool = Field(description="The whole table has seen it.")
    up: bool = Field(description="It was dealt face up.")


class BettingSpot(Shown):
    """In Ultimate Hold'em: ante, blind, trips or play."""

    name: str
    staked: Chips
    result: Chips | None


class StepSeat(Shown):
    seat: int = Field(validation_alias="number")
    player: str
    stack: Chips | None
    bet: Chips = Field(description="In front of him in this round.")
    won: Chips
    net: Chips | None = Field(description="On the last step only.")
    status: str = Field(description="playing, folded, mucked, all_in or sitting_out.")
    cards: list[Card]
    runs: list[list[Card]] = Field(description="His hand on each run of a draw run twice.")
    holding: Stated = Field(description="What his cards make, once all are public.")
    holdings: list[str] = Field(description="The same, for each board or run.")
    spots: list[BettingSpot]
    inferred: Stated = Field(description="The inference that seated him, if the record does not.")


class Pot(Shown):
    amount: Chips
    players: list[str] = Field(description="Who can win it.")


class Share(Shown):
    pot: int = Field(description="0 for the main pot, then the side pots from 1.")
    run: int | None = Field(description="The board, from 1; null if there is only one.")
    half: Stated = Field(description="high, low or badugi; null if the pot is not halved.")


class Award(Shown):
    player: str
    amount: Chips
    shares: list[Share] = Field(description="None if he won nothing, or the record cannot say.")
    uncalled: Chips = Field(description="His own uncalled bet, if the award includes it.")


class Price(Shown):
    """What it costs to stay in, and what he then plays for if nobody adds more."""

    call: Chips = Field(description="At most his stack, and at most what somebody can match.")
    pot: Chips = Field(description="What he could win, before rake and without his call.")
    break_even: float = Field(description="The equity, from 0 to 1, that the call needs.")
    pots: list[Pot] = Field(description="The pots that he could win, with his call in them.")


class LegalAction(Record):
    action: str = Field(description="fold, check, call, bring_in, bet, complete, raise, play...")
    min: Money = Field(description="The least chips that it adds; for a discard, cards.")
    max: Money | None = Field(description="Null when only an unstated stack limits it.")


class TakenAction(Record):
    player: str
    action: str
    amount: Money = Field(description="The chips added; for a discard, cards.")
    legal: bool
    choices: list[LegalAction] = Field(description="What he could have done instead.")
    due: Stated = Field(description="Whose turn it was; null if the record cannot say.")
    price: Price | None = Field(description="Null out of turn, at a draw, and with no pot.")


class Step(Shown):
    """The table just after one event. The first step comes before any, the last after all."""

    number: int
    event: int | None
    kind: str
    player: Stated
    line: int
    street: Stated
    sentence: str
    seats: list[StepSeat]
    boards: list[list[str]] = Field(description="One for each time that the board is run.")
    pot: Chips = Field(description="Everything not yet paid out, this round's bets included.")
    pots: list[Pot] = Field(description="The same money: the main pot, then the side pots.")
    house: list[Card]
    house_holding: Stated
    may_act: list[str] = Field(description="Everyone who could be next.")
    to_act: Stated = Field(description="Null if it is nobody's turn, or the record cannot say.")
    legal_actions: list[LegalAction] = Field(description="What `to_act` may do now.")
    price: Price | None = Field(description="What `to_act` faces.")
    taken: TakenAction | None = Field(description="If this event was a player's decision.")
    awards: list[Award]
    inferred: Stated = Field(description="The inference that made or changed this event.")
    unprinted: list[str] = Field(description="Money that moves here with no line of its own.")
    findings: list[Finding]


class Replay(Record):
    site: str
    hand_id: str
    game: str
    currency: str
    rulebook: str
    verdict: str
    settlement: Settlement | None
    inferences: list[Inference]
    passed_over: list[PassedOver]
    steps: list[Step]


def replay_of(hand: OpenHand) -> Replay:
    walked, detail = hand.steps(), hand.detail
    found = defaultdict(list)
    for finding in detail.findings if walked else ():
        found[replayer.step_of(walked, finding.event, finding.line)].append(finding)
    shown = [_step(step, found[step.number]) for step in walked]
    return Replay.model_validate(dict(detail) | {"steps": shown})


def _step(step: replayer.Step, findings: list[Finding]) -> Step:
    return Step.model_validate(
        step._asdict()
        | {
            "legal_actions": [_legal(choice) for choice in step.legal],
            "taken": step.taken and _taken(step.taken),
            "findings": findings,
        }
    )


def _legal(choice: replayer.Legal) -> LegalAction:
    most = None if choice.high is None else _amount(choice.action, choice.high)
    return LegalAction(action=choice.action, min=_amount(choice.action, choice.low), max=most)


def _taken(taken: replayer.Taken) -> TakenAction:
    amount, choices = _amount(taken.action, taken.amount), list(map(_legal, taken.choices))
    return TakenAction.model_validate(taken._asdict() | {"amount": amount, "choices": choices})


def _amount(action: str, count: int) -> Decimal:
    return Decimal(count) if action == "discard" else to_decimal(count)
