"""The table log's published schema. It is loaded only to explain why a hand was refused."""

import json
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from ingest.money import MAX_DIGITS, PLACES
from ingest.readers.table_log import values, vocabulary

Path = tuple[str | int, ...]


class Misfit(ValueError):
    """A field that is well formed, but does not fit the rest of its hand."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(reason)
        self.path = path


def _word_from(words: Iterable[str]) -> Callable[[object], str]:
    allowed = tuple(words)

    def word_of(value: object) -> str:
        if not isinstance(value, str) or value not in allowed:
            raise ValueError(f"{values.quoted(value)} is not one of {', '.join(allowed)}")
        return value

    return word_of


def _enum(words: Iterable[str]) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "enum": list(words)})


def _decimal(sign: str, **bounds: int) -> WithJsonSchema:
    digits = rf"(?=\.?[0-9])0*[0-9]{{0,{MAX_DIGITS}}}(\.[0-9]{{0,{PLACES}}}0*)?"
    return WithJsonSchema({"type": ["string", "number"], "pattern": f"^{sign}?{digits}$", **bounds})


def _string(**keywords: str | int) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", **keywords})


_STREETS = tuple(dict.fromkeys(name for names in vocabulary.STREETS.values() for name in names))

Text = Annotated[str, PlainValidator(values.text_of), _string()]
Name = Annotated[str, PlainValidator(values.name_of), _string(minLength=1)]
Label = Annotated[
    str,
    PlainValidator(values.label_of),
    WithJsonSchema({"type": ["string", "integer"], "minLength": 1}),
]
Money = Annotated[int, PlainValidator(values.money_of), _decimal(r"\+", minimum=0)]
Chip = Annotated[int, PlainValidator(values.chip_of), _decimal(r"\+", exclusiveMinimum=0)]
SignedMoney = Annotated[int, PlainValidator(values.signed_money_of), _decimal("[+-]")]
Seconds = Annotated[
    int,
    PlainValidator(values.microseconds_of),
    WithJsonSchema({"type": ["string", "number"], "pattern": r"^[0-9]*\.?[0-9]*$", "minimum": 0}),
]
Moment = Annotated[int, PlainValidator(values.moment_of), _string(format="date-time")]
Currency = Annotated[str, PlainValidator(values.currency_of), _string(pattern="^[A-Za-z]{3}$")]
Card = Annotated[
    int,
    PlainValidator(values.card_of),
    _string(pattern=r"^(([2-9TJQKAtjqka]|10)[cdhsCDHS]|\?\?)$"),
]
Cards = Annotated[list[Card], Field(fail_fast=True)]
HandNumber = Annotated[
    int,
    PlainValidator(values.hand_number_of),
    WithJsonSchema(
        {
            "type": ["integer", "string"],
            "pattern": r"^[0-9]+(\.0*)?$",
            "minimum": 0,
            "maximum": vocabulary.MAX_HAND_NUMBER,
        }
    ),
]
SeatNumber = Annotated[int, Field(ge=0, le=vocabulary.MAX_SEAT_NUMBER)]
Game = Annotated[str, PlainValidator(_word_from(vocabulary.STREETS)), _enum(vocabulary.STREETS)]
StreetName = Annotated[str, PlainValidator(values.text_of), _enum(_STREETS)]
Rulebook = Annotated[
    str, PlainValidator(_word_from(vocabulary.RULEBOOKS)), _enum(vocabulary.RULEBOOKS)
]
Limit = Annotated[str, PlainValidator(_word_from(vocabulary.LIMITS)), _enum(vocabulary.LIMITS)]
Spot = Annotated[str, PlainValidator(_word_from(vocabulary.SPOTS)), _enum(vocabulary.SPOTS)]
Promise = Annotated[
    str, PlainValidator(_word_from(vocabulary.PROMISES)), _enum(vocabulary.PROMISES)
]
TimeoutResult = Annotated[
    str, PlainValidator(_word_from(vocabulary.TIMEOUT_RESULTS)), _enum(vocabulary.TIMEOUT_RESULTS)
]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="ignore", defer_build=True)


class Stakes(_Part):
    """The table's stakes. Only those that apply are given."""

    limit: Limit | None = Field(None, description="Required except in Ultimate Hold'em.")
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
    chip: Chip | None = Field(None, description="The smallest unit; 0.01 if left out.")


class Seat(_Part):
    seat: SeatNumber
    player: Name
    stack: Money = Field(description="Before the hand's first event, so before any buy-in.")
    protections: Annotated[int, Field(ge=0, le=vocabulary.MAX_PROTECTIONS)] | None = None
    sitting_out: bool | None = None


class _Event(_Part):
    type: str
    at: Seconds | None = Field(None, description="Seconds since the hand began.")


class PlayerAction(_Event):
    type: Literal["check", "fold", "look"]
    player: Name


class PlayerChips(_Event):
    type: Literal[
        "buy_in", "ante", "small_blind", "big_blind", "straddle", "dead_blind",
        "bring_in", "call", "bet", "raise", "return", "award",
    ]  # fmt: skip
    player: Name
    amount: Money = Field(description="The chips that this one event moves, never a total.")


class PotChips(_Event):
    type: Literal["rake", "fee", "carry"]
    amount: Money


class Street(_Event):
    type: Literal["street"]
    name: StreetName


class Burn(_Event):
    type: Literal["burn"]
    cards: Cards | None = None


class _Holding(_Event):
    player: Name | None = None
    house: bool | None = Field(None, description="In place of `player`, in Ultimate Hold'em.")

    @model_validator(mode="after")
    def _has_one_holder(self) -> Self:
        if self.house and self.player is not None:
            raise Misfit(("house",), "the cards go to a player or to the house, not to both")
        if not self.house and self.player is None:
            raise Misfit(("player",), "it is missing")
        return self


class Deal(_Holding):
    """Cards for a player or for the house: `down`, `up` or both."""

    type: Literal["deal"]
    down: Cards | None = None
    up: Cards | None = None

    @model_validator(mode="after")
    def _has_cards(self) -> Self:
        if self.down is None and self.up is None:
            raise Misfit(("down",), "a deal needs down or up, a list of cards")
        return self


class Show(_Holding):
    type: Literal["show"]
    cards: Cards


class Board(_Event):
    type: Literal["board"]
    cards: Cards


class Timeout(_Event):
    type: Literal["timeout"]
    player: Name
    result: TimeoutResult


class Discard(_Event):
    type: Literal["discard"]
    player: Name
    cards: Cards = Field(description="Empty to stand pat.")


class Muck(_Event):
    type: Literal["muck"]
    player: Name
    cards: Cards | None = None


class Cancel(_Event):
    type: Literal["cancel"]
    reason: Text | None = None


class _OnSpot(_Event):
    player: Name
    bet: Spot
    backer: Name | None = Field(None, description="Whose chips they are, if not the player's.")


class Stake(_OnSpot):
    type: Literal["stake"]
    amount: Money
    consent: bool | None = Field(None, description="The player agreed to be backed.")


class Settle(_OnSpot):
    type: Literal["settle"]
    amount: SignedMoney = Field(description="The winnings, 0 for a push, or minus the stake.")


Event = Annotated[
    PlayerAction | PlayerChips | PotChips | Street | Burn | Deal | Show | Board
    | Timeout | Discard | Muck | Cancel | Stake | Settle,
    Field(discriminator="type"),
]  # fmt: skip


class TableLogHand(_Part):
    """One hand of a table log. Its events must name seated players, and suit its game."""

    format: Literal["table-log/1"]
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
    records: Annotated[list[Promise], Field(fail_fast=True)] | None = None
    seats: list[Seat] = Field(min_length=1, max_length=vocabulary.MAX_SEATS, fail_fast=True)
    events: list[Event] = Field(fail_fast=True)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.game != vocabulary.ULTIMATE:
            if self.stakes is None:
                raise Misfit(("stakes",), "it is missing")
            if self.stakes.limit is None:
                raise Misfit(("stakes", "limit"), "it is missing")
        names = {seat.player for seat in self.seats}
        for index, event in enumerate(self.events):
            self._check_event(("events", index), event, names)
        return self

    def _check_event(self, path: Path, event: _Event, names: set[str]) -> None:
        if event.type not in vocabulary.kinds_in(self.game):
            raise Misfit((*path, "type"), f'{self.game} has no "{event.type}" event')
        player = getattr(event, "player", None)
        if player is not None and player not in names:
            raise Misfit((*path, "player"), f"{values.quoted(player)} has no seat in this hand")
        if isinstance(event, _Holding) and event.house and self.game != vocabulary.ULTIMATE:
            raise Misfit((*path, "house"), f"the house holds no cards in {self.game}")
        streets = vocabulary.STREETS[self.game]
        if isinstance(event, Street) and event.name not in streets:
            reason = f"{values.quoted(event.name)} is not one of {', '.join(streets)}"
            raise Misfit((*path, "name"), reason)


def json_schema() -> dict[str, Any]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | TableLogHand.model_json_schema()


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
