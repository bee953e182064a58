"""A logged hand, which fits the schema, as a Hand. What must agree across fields is checked."""

from typing import Any, Final

from ingest import events, model
from ingest.conversion_note import apply_note
from ingest.events import HOUSE, NOBODY, Event
from ingest.model import Hand, Seat
from ingest.money import CENT
from ingest.readers.table_log import schema, vocabulary
from ingest.readers.table_log.values import quoted

STAKE_AMOUNTS: Final = tuple([key for key in schema.Stakes.__struct_fields__ if key != "limit"])

_ALWAYS_RECORDED: Final = (
    model.PROCEDURE | model.DEALS | model.UP_CARDS | model.AWARDS | model.RAKE_STATED
)
# For each game, the kind in the hand model of each class of event that it may hold.
_KINDS: Final[dict[str, dict[object, int]]] = {
    game: {schema.EVENTS[word]: kind for word, kind in vocabulary.kinds_in(game).items()}
    for game in vocabulary.STREETS
}


class Misfit(Exception):
    """A field does not fit the rest of its hand. The arguments are its path and the reason."""


def build_hand(
    log: schema.TableLogHand, line: int, seat_lines: list[int], event_lines: list[int]
) -> Hand:
    """Raises Misfit. The two lists of lines are empty for a hand that is all on `line`."""
    hand = _heading(log, line)
    seated, resting = _seat_players(hand, log.seats, seat_lines)
    reader = _EventReader(hand, seated)
    for index, logged in enumerate(log.events):
        hand.events.append(reader.read(logged, event_lines[index] if event_lines else line))
    return _finished(hand, log, resting)


def build_usual_hand(
    log: schema.TableLogHand, line: int, usual: list[Event], names: list[str]
) -> Hand | None:
    """With events that were read apart, whose players are places in `names`. None on a misfit."""
    hand = _heading(log, line)
    if log.events or hand.game == vocabulary.ULTIMATE:
        return None
    seated, resting = _seat_players(hand, log.seats, [])
    seats = [seated.get(name, NOBODY) for name in names]
    streets = vocabulary.STREETS[hand.game]
    for event in usual:
        if event.player != NOBODY:
            event.player = seats[event.player]
            if event.player == NOBODY:
                return None
        elif event.kind == events.STREET and event.name not in streets:
            return None
    hand.events = usual
    return _finished(hand, log, resting)


def _finished(hand: Hand, log: schema.TableLogHand, resting: list[int]) -> Hand:
    _note_who_plays(hand, resting)
    if log.handaudit is not None:
        apply_note(hand, log.handaudit)
    return hand


def _note_who_plays(hand: Hand, resting: list[int]) -> None:
    """Mark those who are dealt in, and take any big blind after the first as a post."""
    big_blind_posted = False
    for event in hand.events:
        kind = event.kind
        if kind == events.BIG_BLIND:
            if big_blind_posted:
                event.kind = events.POST
            big_blind_posted = True
        plays = kind <= events.DEAD_BLIND or kind in (events.DEAL, events.DISCARD)
        if (plays and event.player != HOUSE) or (kind == events.STAKE and not event.backer_name):
            hand.seats[event.player].dealt_in = True
    for index in resting:
        if hand.seats[index].dealt_in and hand.game != vocabulary.ULTIMATE:
            hand.seats[index].dealt_in = _plays_anyway(hand, index)


def _plays_anyway(hand: Hand, index: int) -> bool:
    """One who sits out is in the hand if he both gets cards and bets; either alone is a slip."""
    kinds = [event.kind for event in hand.events if event.player == index]
    return events.DEAL in kinds and min(kinds) <= events.DEAD_BLIND


def _heading(log: schema.TableLogHand, line: int) -> Hand:
    if log.unreadable:
        raise Misfit((), log.unreadable)
    hand = Hand(log.site, log.hand_id, line)
    hand.table = log.table
    hand.started_at = log.started_at
    hand.game = log.game
    hand.number = model.UNSTATED if log.hand_number is None else log.hand_number
    hand.button = model.UNSTATED if log.button is None else log.button
    hand.carried_in = log.carried_in or 0
    hand.rulebook = log.rulebook or vocabulary.DEFAULT_RULEBOOK
    hand.currency = log.currency or model.CHIPS
    hand.records = _ALWAYS_RECORDED
    for promise in log.records or ():
        hand.records |= vocabulary.PROMISES[promise]
    stakes = log.stakes or schema.Stakes()
    hand.stakes.chip = CENT
    for key in STAKE_AMOUNTS:
        if amount := getattr(stakes, key):
            setattr(hand.stakes, key, amount)
    if hand.game != vocabulary.ULTIMATE:
        if stakes.limit is None:
            raise Misfit(("stakes", "limit") if log.stakes else ("stakes",), "it is missing")
        hand.limit = stakes.limit
        hand.kill = log.kill or ""
    return hand


def _seat_players(
    hand: Hand, listed: list[schema.Seat], lines: list[int]
) -> tuple[dict[str, int], list[int]]:
    """Fill the seats clockwise. Returns the seat index for each name, and those sitting out."""
    seated: dict[str, int] = {}
    resting: list[int] = []
    numbers = [logged.seat for logged in listed]
    for index in _rising(numbers):
        logged, line = listed[index], lines[index] if lines else hand.line
        seat = Seat(numbers[index], logged.player, logged.stack, line)
        seat.protections = logged.protections or 0
        seat.dealt_in = False  # until an event shows that he is
        first = seated.setdefault(seat.name, len(hand.seats))
        if resting and first in resting and not logged.sitting_out:
            seated[seat.name] = len(hand.seats)
        if logged.sitting_out:
            resting.append(len(hand.seats))
        hand.seats.append(seat)
    return seated, resting


def _rising(numbers: list[int]) -> list[int]:
    """Their places, from the lowest number to the highest."""
    places = [place for place in range(len(numbers))]
    if any(numbers[place] < numbers[place - 1] for place in range(1, len(numbers))):
        places.sort(key=numbers.__getitem__)
    return places


class _EventReader:
    """An event's kind says which of the schema's classes it is, and so which keys it has."""

    def __init__(self, hand: Hand, seated: dict[str, int]) -> None:
        self.hand = hand
        self.seated = seated
        self.kinds = _KINDS[hand.game]

    def read(self, logged: Any, line: int) -> Event:
        kind = self.kinds.get(type(logged))
        if kind is None:
            raise self._misfit("type", f'{self.hand.game} has no "{type(logged).__name__}" event')
        event = Event(kind, NOBODY, 0, line)
        if kind <= events.DEAD_BLIND:
            self._turn_or_post(event, logged)
        elif kind == events.DEAL:
            self._deal(event, logged)
        elif kind == events.STREET:
            event.name = self._street(logged.name)
        elif kind <= events.MUCK:
            self._cards(event, logged)
        elif kind == events.CANCEL:
            event.name = logged.reason or ""
        elif kind < events.CANCEL:
            event.amount = logged.amount
            if kind <= events.AWARD:
                event.player = self._seat(logged.player)
        elif kind < events.LEAVE:
            self._stake(event, logged)
        else:
            event.player, event.amount = self._seat(logged.player), logged.amount
            if kind != events.LEAVE and logged.paid_to == events.TO_ACCOUNT:
                event.name = events.TO_ACCOUNT
        at = logged.at
        if at is not None:
            event.at = at
        row_id = logged.row_id
        if row_id is not None:
            event.row_id = str(row_id)
        return event

    def _turn_or_post(self, event: Event, logged: Any) -> None:
        event.player = self._seat(logged.player)
        if event.kind == events.TIMEOUT:
            event.name = logged.result
        elif event.kind > events.CHECK:
            event.amount = logged.amount

    def _deal(self, event: Event, logged: schema.Deal) -> None:
        event.player = self._holder(logged)
        down, up = logged.down, logged.up
        if down is None and up is None:
            raise self._misfit("down", "a deal needs down or up, a list of cards")
        event.cards, event.up = down or (), up or ()

    def _street(self, name: str) -> str:
        streets = vocabulary.STREETS[self.hand.game]
        if name not in streets:
            raise self._misfit("name", f"{quoted(name)} is not one of {', '.join(streets)}")
        return name

    def _cards(self, event: Event, logged: Any) -> None:
        kind = event.kind
        if kind == events.SHOW:
            event.player = self._holder(logged)
        elif kind > events.BOARD:
            event.player = self._seat(logged.player)
        if kind != events.LOOK:
            event.cards = logged.cards or ()

    def _stake(self, event: Event, logged: Any) -> None:
        event.player = self._seat(logged.player)
        event.name = logged.bet
        event.amount = logged.amount
        if logged.backer not in (None, logged.player):
            event.backer_name = logged.backer
            event.backer = self.seated.get(event.backer_name, NOBODY)
        if event.kind == events.STAKE:
            event.consent = bool(logged.consent)

    def _seat(self, player: str) -> int:
        index = self.seated.get(player)
        if index is None:
            raise self._misfit("player", f"{quoted(player)} has no seat in this hand")
        return index

    def _holder(self, logged: schema.Holding) -> int:
        player = logged.player
        if not logged.house:
            if player is None:
                raise self._misfit("player", "it is missing")
            return self._seat(player)
        if player is not None:
            raise self._misfit("house", "the cards go to a player or to the house, not to both")
        if self.hand.game != vocabulary.ULTIMATE:
            raise self._misfit("house", f"the house holds no cards in {self.hand.game}")
        return HOUSE

    def _misfit(self, key: str, reason: str) -> Misfit:
        return Misfit(("events", len(self.hand.events), key), reason)
