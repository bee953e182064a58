"""What `read` gives: a hand as its record tells it, with names, cards and money spelt out."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from typing import Final

from ingest import events, hand_text, model
from ingest.cards import card_text
from ingest.money import to_decimal

_STAKES: Final = (
    "ante", "bring_in", "small_blind", "big_blind", "small_bet", "big_bet", "min_bet", "max_bet",
    "min_buy_in", "max_buy_in", "chip", "cap",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Seat:
    seat: int
    player: str
    stack: Decimal | None
    dealt_in: bool
    inferred: str | None


@dataclass(frozen=True, kw_only=True)
class Event:
    """One thing that happened. `amount` is the chips that it moves, never a total."""

    action: str
    street: str | None
    player: str | None
    amount: Decimal
    cards: tuple[str, ...]
    up_cards: tuple[str, ...]
    all_in: bool
    detail: str | None
    run: int
    seconds: float | None
    line: int
    inferred: str | None


@dataclass(frozen=True, kw_only=True)
class Hand:
    """A hand that could be read. Nothing in it has been judged."""

    file: str
    line: int
    site: str
    hand_id: str
    game: str
    limit_type: str | None
    table_name: str | None
    started_at: datetime | None
    currency: str
    tournament: str | None
    button: int | None
    hero: str | None
    stakes: dict[str, Decimal]
    inferred: tuple[str, ...]
    seats: tuple[Seat, ...] = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    text: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class SetAside:
    """A piece of the input that gave no hand, and why."""

    file: str
    line: int
    site: str | None
    hand_id: str | None
    verdict: str
    reason: str
    text: str = field(repr=False)


def spelt_out(source: hand_text.HandText, read: model.Hand | hand_text.SetAside) -> Hand | SetAside:
    if isinstance(read, hand_text.SetAside):
        return SetAside(
            file=source.file,
            line=read.line,
            site=read.site or None,
            hand_id=read.hand_id or None,
            verdict=read.verdict,
            reason=read.reason,
            text=source.text,
        )
    stakes = {name: getattr(read.stakes, name) for name in _STAKES}
    return Hand(
        file=source.file,
        line=source.line,
        site=read.site,
        hand_id=read.hand_id,
        game=read.game,
        limit_type=read.limit or None,
        table_name=read.table or None,
        started_at=None
        if read.started_at is None
        else datetime.fromtimestamp(read.started_at, UTC),
        currency=read.currency,
        tournament=read.tournament or None,
        button=None if read.button == model.UNSTATED else read.button,
        hero=_player(read, read.hero),
        stakes={name: to_decimal(amount) for name, amount in stakes.items() if amount},
        inferred=tuple(inference.name for inference in read.inferences),
        seats=tuple(map(_seat, read.seats)),
        events=_events(read),
        text=source.text,
    )


def _player(hand: model.Hand, index: int) -> str | None:
    return hand.seats[index].name if index >= 0 else None


def _seat(seat: model.Seat) -> Seat:
    return Seat(
        seat=seat.number,
        player=seat.name,
        stack=None if seat.stack == model.UNSTATED else to_decimal(seat.stack),
        dealt_in=seat.dealt_in,
        inferred=seat.inferred or None,
    )


def _events(hand: model.Hand) -> tuple[Event, ...]:
    street = None
    found = []
    for event in hand.events:
        if event.kind == events.STREET:
            street = event.name
        found.append(
            Event(
                action=events.KIND_NAMES[event.kind],
                street=street,
                player=_player(hand, event.player),
                amount=to_decimal(event.amount),
                cards=tuple(map(card_text, event.cards)),
                up_cards=tuple(map(card_text, event.up)),
                all_in=event.all_in,
                detail=event.name or None,
                run=event.run,
                seconds=None if event.at == events.NO_TIME else event.at / events.SECOND,
                line=event.line,
                inferred=event.inferred or None,
            )
        )
    return tuple(found)
