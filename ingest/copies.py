"""Several records of one hand: whether they can all be true, and the one hand that they tell."""

import re
from typing import Final

from ingest.cards import Cards
from ingest.events import DEAL, DISCARD, MUCK, STREET, Event
from ingest.hand_text import HandText
from ingest.identity import play_digest
from ingest.model import CHIPS, HERO, TOURNAMENT_CHIPS, Hand
from ingest.read import read_hand_text

_MAY_BE_GARBLED: Final = re.compile(r"[^ -~]|\?")  # by saving it in another encoding

Place = tuple[int, int, int, int]  # streets so far, seat number, kind, and which of those it is


def cut_short(text: HandText, whole: HandText) -> bool:
    """Whether this is the other text, caught before its last lines were written."""
    start, longer = text.text.rstrip(), whole.text.rstrip()
    return text.form == whole.form and len(start) < len(longer) and longer.startswith(start)


def says_the_same(one: Hand, other: Hand) -> bool:
    """Whether two records agree even on what not every player saw."""
    return play_digest(one) == play_digest(other) and _private(one) == _private(other)


def _private(hand: Hand) -> list[object]:
    cards = [(event.player, sorted(event.cards)) for event in hand.events if event.cards]
    return [hand.hero, [seat.name for seat in hand.seats], cards]


def other_players(one: Hand, other: Hand) -> bool:
    """Whether two copies from one seat, or two of the house's own, name different people.

    Copies from different seats may, since some sites give each player his own names for the rest.
    """
    if _hero_seat(one) != _hero_seat(other):
        return False
    names = {seat.number: seat.name for seat in other.seats}
    for seat in one.seats:
        name = names.get(seat.number, seat.name)
        differs = name != seat.name and seat.number != _hero_seat(one)
        if differs and not _MAY_BE_GARBLED.search(name + seat.name):
            return True
    return False


def _hero_seat(hand: Hand) -> int | None:
    return hand.seats[hand.hero].number if hand.hero >= 0 else None


def merge(hand: Hand, copies: list[HandText]) -> Hand:
    """Add to a freshly read hand what its other copies know: cards, heroes, names, its tournament.

    Nothing is added to what the table saw, so a card that was hidden is still a hidden one.
    """
    indexes = {seat.number: index for index, seat in enumerate(hand.seats)}
    heroes = {hand.hero} if hand.hero >= 0 else set()
    for text in copies:
        copy = read_hand_text(text)
        if not isinstance(copy, Hand):
            continue
        hero = _hero_seat(copy)
        if hero is not None and hero in indexes:
            heroes.add(indexes[hero])
        _take_names(hand, copy, indexes)
        if hand.currency == CHIPS and copy.currency == TOURNAMENT_CHIPS:
            hand.tournament, hand.currency = copy.tournament, copy.currency
        for place, event in _hidden_events(copy).items():
            if place[1] in indexes and _known(event.cards):
                _take_cards(hand, place, indexes[place[1]], event.cards)
    if heroes:
        in_order = sorted(heroes)
        hand.hero, hand.other_heroes = in_order[0], tuple(in_order[1:])
    return hand


def _take_names(hand: Hand, copy: Hand, indexes: dict[int, int]) -> None:
    taken = {seat.name for seat in hand.seats}
    for seat in copy.seats:
        if seat.number in indexes and seat.is_person() and seat.name not in taken:
            own = hand.seats[indexes[seat.number]]
            if own.name == HERO:
                own.name, own.anonymous = seat.name, False


def _hidden_events(hand: Hand) -> dict[Place, Event]:
    events: dict[Place, Event] = {}
    streets = 0
    for event in hand.events:
        if event.kind == STREET:
            streets += 1
        elif event.kind in (DEAL, DISCARD, MUCK) and event.player >= 0:
            place = (streets, hand.seats[event.player].number, event.kind, 0)
            while place in events:
                place = (place[0], place[1], place[2], place[3] + 1)
            events[place] = event
    return events


def _take_cards(hand: Hand, place: Place, player: int, cards: Cards) -> None:
    streets, _, kind, nth = place
    event = _hidden_events(hand).get(place)
    if event is not None:
        fits = len(event.cards) == len(cards) or (kind != DISCARD and not event.cards)
        if fits and _known(event.cards) < _known(cards):
            event.cards = cards
    elif kind == DEAL and nth == 0:
        at = _place_of_deal(hand, streets, player)
        if at:
            dealt = Event(DEAL, player, 0, hand.events[at - 1].line)
            dealt.cards = cards
            hand.events.insert(at, dealt)


def _place_of_deal(hand: Hand, streets: int, player: int) -> int:
    """After his discard, or else among the street's first deals in order of seat. 0 for nowhere."""
    at = 0
    for index, event in enumerate(hand.events):
        if event.kind == STREET:
            streets -= 1
        if streets == 0 and (
            event.kind == STREET
            or (event.kind == DISCARD and event.player == player)
            or (event.kind == DEAL and at == index and event.player < player)
        ):
            at = index + 1
    return at


def _known(cards: Cards) -> set[int]:
    return {card for card in cards if card >= 0}
