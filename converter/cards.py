"""A hand's cards as formats want them: street by street, and known or not."""

from ingest import events as ev
from ingest.cards import UNKNOWN, Cards
from ingest.events import Event
from ingest.model import DEALS, UP_CARDS, Hand
from poker.games import GAMES, Street


def known(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != UNKNOWN)


def by_street(events: list[Event]) -> list[list[Event]]:
    """What comes before the first street, and then each street with its own event first."""
    streets: list[list[Event]] = [[]]
    for event in events:
        if event.kind == ev.STREET:
            streets.append([])
        streets[-1].append(event)
    return streets


def join_boards(hand: Hand) -> None:
    """One event for a flop that was dealt card by card."""
    events: list[Event] = []
    for event in hand.events:
        if events and event.kind == events[-1].kind == ev.BOARD and not event.run:
            events[-1].cards += event.cards
        else:
            events.append(event)
    hand.events = events


def whole_boards(hand: Hand) -> list[Cards]:
    """Each run's board. A later one shares the cards that it does not replace."""
    runs: dict[int, Cards] = {0: ()}
    for event in hand.events:
        if event.kind == ev.BOARD:
            runs[event.run] = runs.get(event.run, ()) + event.cards
    return [runs[0][: len(runs[0]) - len(cards)] + cards for cards in runs.values()]


def drop_assumed_shows(hand: Hand) -> None:
    """A hand that is only taken to have been shown plays as it was dealt."""
    dealt = {
        (event.player, card)
        for event in hand.events
        if event.kind == ev.DEAL
        for card in event.cards + event.up
    }
    hand.events = [
        event
        for event in hand.events
        if event.kind != ev.SHOW
        or not event.inferred
        or any((event.player, card) not in dealt for card in event.cards)
    ]


def deal_to_everyone(hand: Hand, first: int) -> None:
    """One deal a street for each player from the seat index `first`, if only of unknown cards.

    Where the record promises a deal and has none, that is a fault, and none is made up.
    """
    count = len(hand.seats)
    seats = [(max(first, 0) + step) % count for step in range(count)]
    live = [player for player in seats if hand.seats[player].dealt_in]
    streets = {street.name: street for street in GAMES[hand.game].streets}
    hand.events, parts = [], by_street(hand.events)
    for part in parts:
        street = streets.get(part[0].name) if part and part[0].kind == ev.STREET else None
        hand.events += part if street is None else _dealt(hand, street, part, seats, live)
        gone = [event.player for event in part if _is_fold(event)]
        live = [player for player in live if player not in gone]


def _is_fold(event: Event) -> bool:
    return event.kind in (ev.FOLD, ev.FORFEIT) or (event.kind, event.name) == (ev.TIMEOUT, "fold")


def _dealt(
    hand: Hand, street: Street, part: list[Event], seats: list[int], live: list[int]
) -> list[Event]:
    deals: dict[int, Event] = {}
    for event in part:
        if event.kind == ev.DEAL and deals.setdefault(event.player, event) is not event:
            deals[event.player].cards += event.cards
            deals[event.player].up += event.up
    rest = [event for event in part if event.kind != ev.DEAL]
    draws = {event.player: len(event.cards) for event in rest if event.kind == ev.DISCARD}
    promised = hand.records & (DEALS | UP_CARDS if street.up else DEALS)
    common_card = not street.board and any(event.kind == ev.BOARD for event in rest)
    for player in () if promised or common_card else live:
        down = draws.get(player, street.down)
        if player not in deals and down + street.up:
            deals[player] = Event(ev.DEAL, player, 0, hand.line)
            deals[player].cards, deals[player].up = (UNKNOWN,) * down, (UNKNOWN,) * street.up
    order = dict.fromkeys([*draws, *seats])
    at = max(at for at, event in enumerate(rest) if not at or event.kind == ev.DISCARD) + 1
    return rest[:at] + [deals[player] for player in order if player in deals] + rest[at:]
