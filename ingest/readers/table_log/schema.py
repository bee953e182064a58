"""The table log, described once. It is read, refused and published by this description."""

from typing import TYPE_CHECKING, Annotated, Final, Union

import msgspec
from msgspec import Meta

from ingest.conversion_note import Note
from ingest.readers.table_log import vocabulary
from ingest.readers.table_log.fields import (
    Card,
    Chip,
    Currency,
    Format,
    Game,
    HandNumber,
    Kill,
    Label,
    Limit,
    Moment,
    Money,
    Name,
    PaidTo,
    Promise,
    Rulebook,
    Seconds,
    SignedMoney,
    Spot,
    Text,
    TimeoutResult,
)  # fmt: skip


def _means(description: str) -> Meta:
    return Meta(description=description)


_STREETS = list(dict.fromkeys(name for names in vocabulary.STREETS.values() for name in names))

Cards = tuple[Card, ...]
SeatNumber = Annotated[int, Meta(ge=0, le=vocabulary.MAX_SEAT_NUMBER)]
# These two are checked against the hand's seats and its game.
Player = Annotated[str, Meta(min_length=1)]
StreetName = Annotated[str, Meta(extra_json_schema={"enum": _STREETS})]


class Stakes(msgspec.Struct, gc=False):
    """The table's stakes. Only those that apply are given."""

    limit: Annotated[Limit | None, _means("Required except in Ultimate Hold'em.")] = None
    ante: Money | None = None
    bring_in: Money | None = None
    small_blind: Money | None = None
    big_blind: Money | None = None
    small_bet: Money | None = None
    big_bet: Money | None = None
    min_bet: Money | None = None
    max_bet: Money | None = None
    min_buy_in: Money | None = None
    max_buy_in: Money | None = None
    chip: Annotated[Chip | None, _means("The smallest unit; 0.01 if left out.")] = None


class Seat(msgspec.Struct, gc=False):
    seat: SeatNumber
    player: Name
    stack: Annotated[Money, _means("Before the hand's first event, so before any buy-in.")]
    protections: Annotated[int, Meta(ge=0, le=vocabulary.MAX_PROTECTIONS)] | None = None
    sitting_out: bool | None = None


class Event(msgspec.Struct, kw_only=True, gc=False):
    at: Annotated[Seconds | None, _means("Seconds since the hand began.")] = None
    row_id: Annotated[str | int | None, _means("Its row in the room's own tables.")] = None


class PlayerAction(Event):
    player: Player


class PlayerChips(Event):
    player: Player
    amount: Annotated[Money, _means("The chips that this one event moves, never a total.")]


class Payment(PlayerChips):
    """Money from the house that is no part of the pot."""

    paid_to: Annotated[PaidTo | None, _means("His stack, if left out.")] = None


class PotChips(Event):
    amount: Money


class Street(Event):
    name: StreetName


class Burn(Event):
    cards: Cards | None = None


class Holding(Event, kw_only=True):
    player: Player | None = None
    house: Annotated[bool | None, _means("In place of `player`, in Ultimate Hold'em.")] = None


class Deal(Holding):
    """Cards for a player or for the house: `down`, `up` or both."""

    down: Cards | None = None
    up: Cards | None = None


class Show(Holding):
    cards: Cards


class Board(Event):
    cards: Cards


class Timeout(Event):
    player: Player
    result: TimeoutResult


class Discard(Event):
    player: Player
    cards: Annotated[Cards, _means("Empty to stand pat.")]


class Muck(Event):
    player: Player
    cards: Cards | None = None


class Cancel(Event):
    reason: Text | None = None


class OnSpot(Event, kw_only=True):
    player: Player
    bet: Spot
    backer: Annotated[Name | None, _means("Whose chips they are, if not the player's.")] = None


class Stake(OnSpot):
    amount: Money
    consent: Annotated[bool | None, _means("The player agreed to be backed.")] = None


class Settle(OnSpot):
    amount: Annotated[SignedMoney, _means("The winnings, 0 for a push, or minus the stake.")]


# The values of `type` that have each set of keys.
SHAPES: Final[dict[type[Event], str]] = {
    PlayerAction: "check fold look",
    PlayerChips: "buy_in ante small_blind big_blind straddle dead_blind bring_in call bet raise"
    " return award leave",
    Payment: "jackpot promotion",
    PotChips: "rake fee carry",
    Street: "street", Burn: "burn", Deal: "deal", Show: "show", Board: "board", Timeout: "timeout",
    Discard: "discard", Muck: "muck", Cancel: "cancel", Stake: "stake", Settle: "settle",
}  # fmt: skip

# msgspec wants a class for each value.
EVENTS: Final = {
    word: msgspec.defstruct(word, [], bases=(shape,), tag=word)
    for shape, words in SHAPES.items()
    for word in words.split()
}

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = Union[*EVENTS.values()]


class TableLogHand(msgspec.Struct, kw_only=True, gc=False):
    """One hand of a table log. Its events must name seated players, and suit its game."""

    format: Format
    site: Name
    table: Label
    hand_id: Label
    hand_number: HandNumber | None = None
    started_at: Moment
    game: Game
    rulebook: Rulebook | None = None
    currency: Currency | None = None
    stakes: Stakes | None = None
    button: SeatNumber | None = None
    carried_in: Money | None = None
    kill: Annotated[Kill | None, _means("The bets are above `stakes`; true is a full kill.")] = None
    records: list[Promise] | None = None
    seats: Annotated[list[Seat], Meta(min_length=1, max_length=vocabulary.MAX_SEATS)]
    events: list[AnyEvent]
    unreadable: Annotated[Text | None, _means("Why its exporter could not state the hand.")] = None
    handaudit: Note | None = None
