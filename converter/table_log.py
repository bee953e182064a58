"""A Hand as one line of table log."""

import json
from datetime import UTC, datetime
from typing import Final

from audit.engine.pot_replay import PotReplay
from converter import chips, refusals
from converter.cards import deal_to_everyone, drop_assumed_shows
from converter.tables import Heading
from ingest import events, model
from ingest.cards import Cards, card_text
from ingest.conversion_note import note_of
from ingest.events import Event
from ingest.inferences.converted import DEAL_IN_ORDER
from ingest.model import Hand, Seat
from ingest.money import CENT, money_text
from ingest.readers.table_log import vocabulary
from ingest.readers.table_log.build import STAKE_AMOUNTS

Fields = dict[str, object]

_NO_TABLE: Final = "unnamed"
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


def write(hand: Hand, replay: PotReplay | None, _: Heading) -> str:
    if not hand.records & model.PROCEDURE:
        _complete(hand, replay)
    return dump_hand(hand) + "\n"


def _complete(hand: Hand, replay: PotReplay | None) -> None:
    """A log accounts for every card and every chip, which no other format promises."""
    refusals.require_draws(hand)
    hand.number = model.UNSTATED  # it would promise that every change to a stack is logged
    hand.infer(DEAL_IN_ORDER)
    refusals.refuse_early_forfeit(hand)
    if replay is not None:
        refusals.require_money(hand)
        chips.name_wagers(hand)
        chips.separate_awards(hand, replay)
        chips.state_returns(hand, replay)
        chips.state_rake(hand, replay)
        drop_assumed_shows(hand)
        deal_to_everyone(hand, replay.table.first)
    for event in hand.events:
        if event.kind == events.FORFEIT:
            event.kind = events.MUCK  # he gives up his claim, outside any turn


def dump_hand(hand: Hand) -> str:
    """The events as they stand, with no line end. Raises CannotHold."""
    refusals.refuse_events(hand, vocabulary.kinds_in(hand.game).values())
    refusals.refuse_reruns(hand)
    refusals.require_money(hand)
    started = datetime.fromtimestamp(refusals.require_time(hand), UTC)
    currency = hand.currency if len(hand.currency) == 3 else model.CHIPS
    log: Fields = {
        "format": vocabulary.FORMAT,
        "site": hand.site,
        "table": hand.table or _NO_TABLE,
        "hand_id": hand.hand_id,
    }
    if hand.number != model.UNSTATED:
        log["hand_number"] = hand.number
    log["started_at"] = started.strftime("%Y-%m-%dT%H:%M:%SZ")
    log["game"] = hand.game
    log["rulebook"] = hand.rulebook
    if currency != model.CHIPS:
        log["currency"] = currency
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
    stakes = {"chip": hand.stakes.chip or CENT, "cap": 0}
    if note := note_of(hand, stakes, table=log["table"], currency=currency, rulebook=hand.rulebook):
        log["handaudit"] = note
    return json.dumps(log)


def _stakes(hand: Hand) -> Fields:
    amounts = {key: getattr(hand.stakes, key) for key in STAKE_AMOUNTS}
    fields: Fields = {"limit": hand.limit} if hand.limit else {}
    fields.update({key: money_text(amount) for key, amount in amounts.items() if amount})
    return fields


def _seat(seat: Seat) -> Fields:
    fields: Fields = {"seat": seat.number, "player": seat.name, "stack": money_text(seat.stack)}
    if seat.protections:
        fields["protections"] = seat.protections
    if not seat.dealt_in:
        fields["sitting_out"] = True
    return fields


def _event(hand: Hand, event: Event) -> Fields:
    kind = events.BIG_BLIND if event.kind == events.POST else event.kind
    fields: Fields = {"type": events.KIND_NAMES[kind]}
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
    if event.row_id:
        fields["row_id"] = event.row_id
    if event.inferred:
        fields["inferred"] = event.inferred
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
