"""Decoded JSON to a Hand, with no object per event but the Event itself.

This refuses what the schema refuses, by raising ValueError or KeyError, and leaves the explaining
to the schema.
"""

from typing import Final

from ingest import events, model
from ingest.cards import Cards
from ingest.events import HOUSE, NOBODY, Event
from ingest.model import Hand, Seat, Stakes
from ingest.money import CENT
from ingest.readers.table_log import vocabulary
from ingest.readers.table_log.values import (
    cards_of,
    chip_of,
    currency_of,
    hand_number_of,
    label_of,
    microseconds_of,
    moment_of,
    money_of,
    name_of,
    signed_money_of,
    text_of,
)

Fields = dict[str, object]

_ALWAYS_RECORDED: Final = (
    model.PROCEDURE | model.DEALS | model.UP_CARDS | model.AWARDS | model.RAKE_STATED
)


def build_hand(log: Fields, line: int, seat_lines: list[int], event_lines: list[int]) -> Hand:
    """The two lists of lines are empty for a hand that is all on `line`."""
    hand = _heading(log, line)
    seated, resting = _seat_players(hand, _list(log["seats"]), seat_lines)
    reader = _EventReader(hand, seated)
    for index, entry in enumerate(_list(log["events"])):
        hand.events.append(reader.read(_fields(entry), event_lines[index] if event_lines else line))
    for index in resting:
        if hand.seats[index].dealt_in and hand.game != vocabulary.ULTIMATE:
            hand.seats[index].dealt_in = _plays_anyway(hand, index)
    return hand


def _plays_anyway(hand: Hand, index: int) -> bool:
    """One who sits out is in the hand if he both gets cards and bets; either alone is a slip."""
    kinds = [event.kind for event in hand.events if event.player == index]
    return events.DEAL in kinds and min(kinds) <= events.DEAD_BLIND


def _heading(log: Fields, line: int) -> Hand:
    hand = Hand(name_of(log["site"]), label_of(log["hand_id"]), line)
    hand.table = label_of(log["table"])
    hand.started_at = moment_of(log["started_at"])
    hand.game = text_of(log["game"])
    if log["format"] != vocabulary.FORMAT or hand.game not in vocabulary.STREETS:
        raise ValueError("another format or game")
    number = log.get("hand_number")
    hand.number = model.UNSTATED if number is None else hand_number_of(number)
    hand.button = _count(log.get("button"), vocabulary.MAX_SEAT_NUMBER, model.UNSTATED)
    hand.carried_in = _money_or_zero(log.get("carried_in"))
    rulebook, currency, promises = log.get("rulebook"), log.get("currency"), log.get("records")
    hand.rulebook = vocabulary.DEFAULT_RULEBOOK
    if rulebook is not None:
        hand.rulebook = _one_of(rulebook, vocabulary.RULEBOOKS)
    if currency is not None:
        hand.currency = currency_of(currency)
    hand.records = _ALWAYS_RECORDED
    if promises is not None:
        for promise in _list(promises):
            hand.records |= vocabulary.PROMISES[text_of(promise)]
    stated = log.get("stakes")
    stakes: Fields = {} if stated is None else _fields(stated)
    _read_stakes(hand.stakes, stakes)
    if hand.game != vocabulary.ULTIMATE:
        hand.limit = _one_of(stakes["limit"], vocabulary.LIMITS)
    elif stakes.get("limit") is not None:
        _one_of(stakes["limit"], vocabulary.LIMITS)
    return hand


def _read_stakes(stakes: Stakes, stated: Fields) -> None:
    stakes.ante = _money_or_zero(stated.get("ante"))
    stakes.bring_in = _money_or_zero(stated.get("bring_in"))
    stakes.small_blind = _money_or_zero(stated.get("small_blind"))
    stakes.big_blind = _money_or_zero(stated.get("big_blind"))
    stakes.small_bet = _money_or_zero(stated.get("small_bet"))
    stakes.big_bet = _money_or_zero(stated.get("big_bet"))
    stakes.min_bet = _money_or_zero(stated.get("min_bet"))
    stakes.max_bet = _money_or_zero(stated.get("max_bet"))
    stakes.min_buy_in = _money_or_zero(stated.get("min_buy_in"))
    stakes.max_buy_in = _money_or_zero(stated.get("max_buy_in"))
    chip = stated.get("chip")
    stakes.chip = CENT if chip is None else chip_of(chip)


def _seat_players(
    hand: Hand, entries: list[object], lines: list[int]
) -> tuple[dict[str, int], list[int]]:
    """Fill the seats clockwise. Returns the seat index for each name, and those sitting out."""
    if not 0 < len(entries) <= vocabulary.MAX_SEATS:
        raise ValueError("no seats, or too many")
    listed: list[Seat] = []
    order: list[tuple[int, int, bool]] = []
    for index, entry in enumerate(entries):
        fields = _fields(entry)
        seat = _seat(fields, lines[index] if lines else hand.line)
        listed.append(seat)
        order.append((seat.number, index, _flag(fields.get("sitting_out"))))
    order.sort()
    seated: dict[str, int] = {}
    for _, index, sitting_out in order:
        seat = listed[index]
        earlier = seated.get(seat.name)
        if earlier is None or (order[earlier][2] and not sitting_out):
            seated[seat.name] = len(hand.seats)
        hand.seats.append(seat)
    return seated, [at for at in range(len(order)) if order[at][2]]


def _seat(fields: Fields, line: int) -> Seat:
    number = _count(fields["seat"], vocabulary.MAX_SEAT_NUMBER, model.UNSTATED)
    if number == model.UNSTATED:
        raise ValueError("no seat number")
    seat = Seat(number, name_of(fields["player"]), money_of(fields["stack"]), line)
    seat.protections = _count(fields.get("protections"), vocabulary.MAX_PROTECTIONS, 0)
    seat.dealt_in = False  # until an event shows that he is
    return seat


class _EventReader:
    def __init__(self, hand: Hand, seated: dict[str, int]) -> None:
        self.seats = hand.seats
        self.seated = seated
        self.kinds = vocabulary.kinds_in(hand.game)
        self.streets = vocabulary.STREETS[hand.game]
        self.house_plays = hand.game == vocabulary.ULTIMATE
        self.big_blind_posted = False

    def read(self, fields: Fields, line: int) -> Event:
        event = Event(self.kinds[text_of(fields["type"])], NOBODY, 0, line)
        if event.kind <= events.DEAD_BLIND:
            self._turn_or_post(event, fields)
        elif event.kind <= events.MUCK:
            self._cards(event, fields)
        elif event.kind <= events.CANCEL:
            self._money(event, fields)
        else:
            self._stake(event, fields)
        at = fields.get("at")
        if at is not None:
            event.at = microseconds_of(at)
        return event

    def _turn_or_post(self, event: Event, fields: Fields) -> None:
        event.player = self._player(fields)
        self.seats[event.player].dealt_in = True
        if event.kind == events.TIMEOUT:
            event.name = _one_of(fields["result"], vocabulary.TIMEOUT_RESULTS)
        elif event.kind > events.CHECK:
            event.amount = money_of(fields["amount"])
            if event.kind == events.BIG_BLIND:
                if self.big_blind_posted:
                    event.kind = events.POST
                self.big_blind_posted = True

    def _cards(self, event: Event, fields: Fields) -> None:
        kind = event.kind
        if kind == events.DEAL:
            down, up = fields.get("down"), fields.get("up")
            if down is None and up is None:
                raise ValueError("no cards")
            event.player = self._player_or_house(fields)
            event.cards, event.up = _cards_or_none(down), _cards_or_none(up)
        elif kind == events.STREET:
            event.name = _one_of(fields["name"], self.streets)
        elif kind == events.BURN:
            event.cards = _cards_or_none(fields.get("cards"))
        elif kind == events.BOARD:
            event.cards = cards_of(fields["cards"])
        elif kind == events.SHOW:
            event.player = self._player_or_house(fields)
            event.cards = cards_of(fields["cards"])
        else:
            event.player = self._player(fields)
            if kind == events.DISCARD:
                event.cards = cards_of(fields["cards"])
            elif kind == events.MUCK:
                event.cards = _cards_or_none(fields.get("cards"))
        if (kind == events.DEAL or kind == events.DISCARD) and event.player != HOUSE:
            self.seats[event.player].dealt_in = True

    def _money(self, event: Event, fields: Fields) -> None:
        if event.kind == events.CANCEL:
            reason = fields.get("reason")
            event.name = "" if reason is None else text_of(reason)
            return
        event.amount = money_of(fields["amount"])
        if event.kind <= events.AWARD:
            event.player = self._player(fields)

    def _stake(self, event: Event, fields: Fields) -> None:
        event.player = self._player(fields)
        event.name = _one_of(fields["bet"], vocabulary.SPOTS)
        backer = fields.get("backer")
        if backer is not None and backer != fields["player"]:
            event.backer_name = name_of(backer)
            event.backer = self.seated.get(event.backer_name, NOBODY)
        if event.kind == events.SETTLE:
            event.amount = signed_money_of(fields["amount"])
            return
        event.amount = money_of(fields["amount"])
        event.consent = _flag(fields.get("consent"))
        if not event.backer_name:
            self.seats[event.player].dealt_in = True

    def _player(self, fields: Fields) -> int:
        return self.seated[text_of(fields["player"])]

    def _player_or_house(self, fields: Fields) -> int:
        if not _flag(fields.get("house")):
            return self._player(fields)
        if not self.house_plays or fields.get("player") is not None:
            raise ValueError("the house holds no cards here")
        return HOUSE


def _fields(value: object) -> Fields:
    if not isinstance(value, dict):
        raise ValueError("not an object")
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise ValueError("not a list")
    return value


def _one_of(value: object, words: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in words:
        raise ValueError("not one of the words")
    return value


def _count(value: object, most: int, default: int) -> int:
    if value is None:
        return default
    if not isinstance(value, int) or isinstance(value, bool) or not 0 <= value <= most:
        raise ValueError("not a whole number in range")
    return value


def _flag(value: object) -> bool:
    if value is not None and not isinstance(value, bool):
        raise ValueError("not true or false")
    return value is True


def _money_or_zero(value: object) -> int:
    return 0 if value is None else money_of(value)


def _cards_or_none(value: object) -> Cards:
    return () if value is None else cards_of(value)
