"""What a converted hand says of itself where its format has no field, and reading that back.

A note holds labels and the table's stakes, and names inferences. It holds no play and moves no
money, so a program that ignores it still reads the whole hand.
"""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Final, Literal

import msgspec

from ingest import inferences
from ingest.events import ANTE, AWARD, CASH_OUT, DEAD_BLIND, NOBODY, SMALL_BLIND, Event
from ingest.inference import Inference
from ingest.inferences.converted import DEAD_BLINDS_AS_ANTES
from ingest.model import PROCEDURE, RAKE_BY_PLAYER, SMALL_BLIND_ON_BUTTON, Hand
from ingest.money import money_text, parse_money
from ingest.sites import is_known_site

_Text = Annotated[str, msgspec.Meta(pattern=r"^[^\ud800-\udfff]*$")]
_Name = Annotated[_Text, msgspec.Meta(min_length=1)]
_Currency = Annotated[str, msgspec.Meta(pattern="^([A-Z]{3,4}|chips|play|tournament)$")]
_Money = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,12}(\.[0-9]{1,4})?$")]
_Stake = Literal["ante", "bring_in", "small_bet", "big_bet", "cap", "chip"]
_LABELS: Final = ("site", "hand_id", "table", "game", "currency", "tournament", "rulebook")
_CUSTOMS: Final = {"rake-by-player": RAKE_BY_PLAYER, "small-blind-on-button": SMALL_BLIND_ON_BUTTON}


class Note(msgspec.Struct):
    """What `handaudit convert` knew of a hand, and its format has no field for."""

    site: _Name | None = None
    hand_id: _Name | None = None
    table: _Text | None = None
    game: Literal["5-card-omaha", "5-card-omaha-hilo", "6-card-omaha"] | None = None
    currency: _Currency | None = None
    tournament: _Text | None = None
    rulebook: Literal["house", "standard", "pokerstars", "fulltilt", "tda"] | None = None
    stakes: dict[_Stake, _Money] = {}  # 0 where the first record did not state one
    hero: int | None = None  # a seat number
    anonymous: list[int] = []  # the seats whose names are no person's account
    inferred: list[str] = []
    stakes_guessed: bool = False
    customs: list[str] = []  # of its site


def note_of(hand: Hand, stakes: dict[str, int], **read_as: object) -> dict[str, Any]:
    """Only what a reader would not know without it. The arguments are what he would take."""
    read_as = {"tournament": "", "rulebook": "standard", "hero": None} | read_as
    labels = {key: getattr(hand, key) for key in _LABELS}
    if hand.hero != NOBODY:
        labels["hero"] = hand.seats[hand.hero].number
    note = {key: value for key, value in labels.items() if value != read_as.get(key, value)}
    caveats = {
        "stakes": {
            key: money_text(getattr(hand.stakes, key))
            for key, taken in ({"chip": 0} | stakes).items()
            if getattr(hand.stakes, key) != taken
        },
        "anonymous": [seat.number for seat in hand.seats if seat.anonymous],
        "inferred": [inference.name for inference in hand.inferences],
        "stakes_guessed": hand.stakes.guessed,
        "customs": [name for name, bit in _CUSTOMS.items() if hand.records & bit & _at_issue(hand)],
    }
    return note | {key: value for key, value in caveats.items() if value}


def _at_issue(hand: Hand) -> int:
    """The customs that could matter in this hand."""
    winners = {event.player for event in hand.events if event.kind in (AWARD, CASH_OUT)}
    small = [hand.seats[event.player].number for event in hand.events if event.kind == SMALL_BLIND]
    on_button = hand.button in small and sum(seat.dealt_in for seat in hand.seats) == 3
    return RAKE_BY_PLAYER * (len(winners) > 1) | SMALL_BLIND_ON_BUTTON * on_button


def read_note(hand: Hand, written: object) -> None:
    """From its fields, or from the text of its JSON. A ValueError says what does not fit."""
    try:
        if isinstance(written, str):
            apply_note(hand, msgspec.json.decode(written, type=Note))
        else:
            apply_note(hand, msgspec.convert(written, Note))
    except msgspec.DecodeError as error:
        raise ValueError(f"the note of its conversion is damaged ({error})") from None


def apply_note(hand: Hand, note: Note) -> None:
    """Call once the seats are filled."""
    for key in _LABELS:
        if (value := getattr(note, key)) is not None:
            setattr(hand, key, value)
    for index, seat in enumerate(hand.seats):
        seat.anonymous = seat.anonymous or seat.number in note.anonymous
        if seat.number == note.hero:
            hand.hero = index
    if "small_bet" in note.stakes:  # so what the reader took from the play no longer stands
        hand.inferences = tuple(one for one in hand.inferences if one.name != hand.stakes.inferred)
        hand.stakes.inferred, hand.stakes.guessed = "", False
    for stake, amount in note.stakes.items():
        setattr(hand.stakes, stake, parse_money(amount))
    if is_known_site(hand.site):  # no room may excuse its own log so
        for custom in note.customs:
            hand.records |= _CUSTOMS.get(custom, 0)
    hand.stakes.guessed = hand.stakes.guessed or note.stakes_guessed
    for name in note.inferred:
        if name in every_inference():  # a later version may know more
            hand.infer(every_inference()[name])
            if name.startswith("stakes-from-"):
                hand.stakes.inferred = name
    if DEAD_BLINDS_AS_ANTES in hand.inferences and not hand.records & PROCEDURE:
        _separate_dead_blinds(hand)


def _separate_dead_blinds(hand: Hand) -> None:
    """They are what some paid beyond the ante of all."""
    antes = [event for event in hand.events if event.kind == ANTE]
    everyone = len(antes) == sum(seat.dealt_in for seat in hand.seats)
    due = min(ante.amount for ante in antes) if antes and everyone else 0
    for ante in antes:
        if ante.amount > due:
            dead = Event(DEAD_BLIND, ante.player, ante.amount - due, ante.line)
            dead.inferred, ante.amount = DEAD_BLINDS_AS_ANTES.name, due
            at = hand.events.index(ante)
            hand.events[at : at + 1] = [ante, dead] if due else [dead]


@cache
def every_inference() -> dict[str, Inference]:
    return {
        value.name: value
        for module in pkgutil.iter_modules(inferences.__path__)
        for value in vars(import_module(f"{inferences.__name__}.{module.name}")).values()
        if isinstance(value, Inference)
    }
