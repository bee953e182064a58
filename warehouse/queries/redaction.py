"""What a player may see of a hand: his own cards, and those that the whole table saw.

Searching text for secrets would miss some, since every site spells cards its own way and a message
can give a hand away without naming a card. So the hidden cards are taken out of the hand itself,
and whatever he is shown is made again from what is left. The source text is withheld.
"""

from contextlib import suppress
from typing import Any, Final, TypeVar

from audit import result
from audit.auditor import start_replay
from audit.rulebooks.room_rules import FOR_PLAYERS
from audit.rules.catalogue import RULES
from audit.rules.rule import EVERYONE, THOSE_WHO_SAW
from ingest.cards import UNKNOWN, card_text
from ingest.events import AWARD, BOARD, HOUSE, MUCK, NOBODY, SHOW, STREET
from ingest.model import Hand
from warehouse.queries.records import Finding, HandRow, Seat
from warehouse.queries.scope import Scope
from warehouse.queries.settlement import own_part
from warehouse.queries.sources import Reading

Row = TypeVar("Row", bound=HandRow)

WITHHELD: Final = "The details are withheld, since they rest on what the table did not see."


def hide_cards(reading: Reading | None, scope: Scope) -> Reading | None:
    """Turn down every card that the viewer did not see: dealt, drawn, thrown, mucked or burnt.

    It changes the hand, which must be freshly read.
    """
    if reading is not None and scope.restricted:
        hand = reading.hand
        own = {index for index, seat in enumerate(hand.seats) if seat.name == scope.player}
        _conceal_unshown_hero(hand)
        hand.hero = min(own, default=NOBODY)
        if any(event.kind == STREET and event.name == "showdown" for event in hand.events):
            own.add(HOUSE)  # the dealer turns the house's cards over
        for event in hand.events:
            if event.kind not in (BOARD, SHOW) and event.player not in own:
                event.cards = (UNKNOWN,) * len(event.cards)
        hand.run_hands = tuple(run for run in hand.run_hands if run.shown or run.player in own)
        hand.contradiction = ""
    return reading


def _conceal_unshown_hero(hand: Hand) -> None:
    """A history always names its hero's cards, so only his winning proves that he showed them."""
    his = [event for event in hand.events if event.player == hand.hero]
    if not any(event.kind == AWARD for event in his):
        for event in his:
            if event.kind == SHOW and event.inferred:
                event.kind = MUCK


def redact_row(row: Row, scope: Scope) -> Row:
    """Whose history a hand came from, and where it is kept, is the house's business."""
    if not scope.restricted:
        return row
    hero = row.hero if row.hero == scope.player else None
    return row.model_copy(update={"hero": hero, "file": None})


def redact_seat(seat: Seat, hand: Hand | None, scope: Scope) -> Seat:
    if not scope.restricted or seat.player == scope.player:
        return seat
    seen = {
        card_text(card)
        for event in (hand.events if hand else ())
        if event.player == seat.seat_index
        for card in (event.cards if event.kind == SHOW else event.up)
    }

    def as_seen(cards: str) -> str:
        return " ".join(card if card in seen else "??" for card in cards.split())

    hidden = {"cards": as_seen(seat.cards), "up_cards": as_seen(seat.up_cards), "is_hero": False}
    return seat.model_copy(update=hidden)


def may_reveal(finding: Finding) -> bool:
    """Whether its wording could rest on something hidden."""
    if finding.audience:  # the room has said who may read its own
        return finding.audience != FOR_PLAYERS
    rule = RULES.get(finding.rule)
    return rule is None or rule.audience != EVERYONE


def redact_finding(finding: Finding, hidden: Reading | None, scope: Scope) -> Finding:
    """`hidden` has been through `hide_cards`; it is needed only if the finding `may_reveal`."""
    if not scope.restricted:
        return finding
    # An auditor's note may well quote the cards.
    changes: dict[str, Any] = {"file": None, "note": "", "decided_by": None, "history": []}
    changes["owed"] = own_part(finding.owed, scope)
    if may_reveal(finding):
        changes |= _wording(finding, hidden)
    return finding.model_copy(update=changes)


def _found_in(reading: Reading) -> list[result.Finding]:
    replay = start_replay(*reading)
    with suppress(Exception):  # a replay that cannot end without the cards only withholds more
        for event in reading.hand.events:
            replay.apply(event)
        replay.finish()
    return replay.table.findings


def _wording(finding: Finding, hidden: Reading | None) -> dict[str, str]:
    rule = RULES.get(finding.rule)
    evident = _found_in(hidden) if hidden and rule and rule.audience == THOSE_WHO_SAW else []
    for found in evident:
        same_place = found.line == finding.line and finding.event in (None, found.event)
        if same_place and (found.rule, found.player or None) == (finding.rule, finding.player):
            return {"message": found.message, "expected": found.expected, "actual": found.actual}
    message = f"{rule.summary} {WITHHELD}" if rule else WITHHELD
    return {"message": message, "expected": "", "actual": ""}
