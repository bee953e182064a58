"""A Hand as one line of table log."""

import json
from datetime import UTC, datetime
from typing import Final

from ingest import events, model
from ingest.cards import Cards, card_text
from ingest.events import Event
from ingest.model import Hand, Seat
from ingest.money import money_text
from ingest.readers.table_log import vocabulary
from ingest.readers.table_log.build import STAKE_AMOUNTS

Fields = dict[str, object]

_NOT_ISO_CURRENCIES: Final = (model.CHIPS, model.PLAY_MONEY, model.TOURNAMENT_CHIPS)
_WITH_AMOUNT: Final = frozenset(
    [
        *range(events.CALL, events.BRING_IN + 1),
        *range(events.ANTE, events.DEAD_BLIND + 1),
        *range(events.BUY_IN, events.CARRY + 1),
        *range(events.STAKE, events.PROMOTION + 1),
    ]
)
_KEY_FOR_NAME: Final = {
    events.STREET: "name",
    events.TIMEOUT: "result",
    events.CANCEL: "reason",
    events.STAKE: "bet",
    events.SETTLE: "bet",
    events.JACKPOT: "paid_to",
    events.PROMOTION: "paid_to",
}


def dump_hand(hand: Hand) -> str:
    """No line end is added. What the format cannot hold, such as a cash-out, is a ValueError."""
    if hand.started_at is None:
        raise ValueError("a table log needs the time at which the hand started")
    log: Fields = {
        "format": vocabulary.FORMAT,
        "site": hand.site,
        "table": hand.table,
        "hand_id": hand.hand_id,
    }
    if hand.number != model.UNSTATED:
        log["hand_number"] = hand.number
    log["started_at"] = datetime.fromtimestamp(hand.started_at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    log["game"] = hand.game
    log["rulebook"] = hand.rulebook
    if hand.currency not in _NOT_ISO_CURRENCIES:
        log["currency"] = hand.currency
    log["stakes"] = _stakes(hand)
    if hand.button != model.UNSTATED:
        log["button"] = hand.button
    if hand.carried_in:
        log["carried_in"] = money_text(hand.carried_in)
    if hand.kill:
        log["kill"] = hand.kill
    log["records"] = [word for word, bit in vocabulary.PROMISES.items() if hand.records & bit]
    log["seats"] = [_seat(seat) for seat in hand.seats]
    log["events"] = [_event(hand, event) for event in hand.events]
    return json.dumps(log)


def _stakes(hand: Hand) -> Fields:
    amounts = {key: getattr(hand.stakes, key) for key in STAKE_AMOUNTS}
    fields: Fields = {"limit": hand.limit} if hand.limit else {}
    fields.update({key: money_text(amount) for key, amount in amounts.items() if amount})
    return fields


def _seat(seat: Seat) -> Fields:
    if seat.stack == model.UNSTATED:
        raise ValueError("a table log needs every stack")
    fields: Fields = {"seat": seat.number, "player": seat.name, "stack": money_text(seat.stack)}
    if seat.protections:
        fields["protections"] = seat.protections
    if not seat.dealt_in:
        fields["sitting_out"] = True
    return fields


def _event(hand: Hand, event: Event) -> Fields:
    kind = events.BIG_BLIND if event.kind == events.POST else event.kind
    name = events.KIND_NAMES[kind]
    if event.run:
        raise ValueError("a table log has no boards run twice")
    if name not in vocabulary.kinds_in(hand.game):
        raise ValueError(f"a table log of {hand.game} has no {name} event")
    fields: Fields = {"type": name}
    if event.player == events.HOUSE:
        fields["house"] = True
    elif event.player != events.NOBODY:
        fields["player"] = hand.seats[event.player].name
    if event.name and kind in _KEY_FOR_NAME:
        fields[_KEY_FOR_NAME[kind]] = event.name
    if kind in _WITH_AMOUNT:
        fields["amount"] = money_text(event.amount)
    _add_cards(fields, event)
    backer = event.backer_name if event.backer == events.NOBODY else hand.seats[event.backer].name
    if backer:
        fields["backer"] = backer
        if kind == events.STAKE:
            fields["consent"] = event.consent
    if event.at != events.NO_TIME:
        # A float's shortest form is exact for microseconds up to thirty years.
        fields["at"] = event.at / events.SECOND
    return fields


def _add_cards(fields: Fields, event: Event) -> None:
    if event.kind == events.DEAL:
        if event.cards or not event.up:
            fields["down"] = _names(event.cards)
        if event.up:
            fields["up"] = _names(event.up)
    elif event.cards or event.kind in (events.BOARD, events.DISCARD, events.SHOW):
        fields["cards"] = _names(event.cards)


def _names(cards: Cards) -> list[str]:
    return [card_text(card) for card in cards]
