"""What a converted hand says of itself where its format has no field, and reading that back.

A note holds labels and names inferences. It holds no play and no money, so a program that ignores
it still reads the whole hand.
"""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Final, Literal

import msgspec

from ingest import inferences
from ingest.events import AWARD, CASH_OUT, NOBODY
from ingest.inference import Inference
from ingest.model import RAKE_BY_PLAYER, Hand
from ingest.money import money_text, parse_money
from ingest.sites import is_known_site

_Text = Annotated[str, msgspec.Meta(pattern=r"^[^\ud800-\udfff]*$")]
_Name = Annotated[_Text, msgspec.Meta(min_length=1)]
_Currency = Annotated[str, msgspec.Meta(pattern="^([A-Z]{3,4}|chips|play|tournament)$")]
_Money = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,12}(\.[0-9]{1,4})?$")]
_LABELS: Final = ("site", "hand_id", "table", "currency", "tournament", "rulebook")


class Note(msgspec.Struct):
    """What `handaudit convert` knew of a hand, and its format has no field for."""

    site: _Name | None = None
    hand_id: _Name | None = None
    table: _Text | None = None
    currency: _Currency | None = None
    tournament: _Text | None = None
    rulebook: Literal["house", "standard", "pokerstars", "fulltilt", "tda"] | None = None
    chip: _Money | None = None  # the smallest; 0 if the first record did not state it
    hero: int | None = None  # a seat number
    anonymous: list[int] = []  # the seats whose names are no person's account
    inferred: list[str] = []
    stakes_guessed: bool = False
    rake_by_player: bool = False


def note_of(hand: Hand, **read_as: object) -> dict[str, Any]:
    """Only what a reader would not know without it. `read_as` is what he would take instead."""
    read_as = {"tournament": "", "rulebook": "standard", "chip": "0", "hero": None} | read_as
    labels = {key: getattr(hand, key) for key in _LABELS} | {"chip": money_text(hand.stakes.chip)}
    if hand.hero != NOBODY:
        labels["hero"] = hand.seats[hand.hero].number
    note = {key: value for key, value in labels.items() if value != read_as.get(key, value)}
    caveats = {
        "anonymous": [seat.number for seat in hand.seats if seat.anonymous],
        "inferred": [inference.name for inference in hand.inferences],
        "stakes_guessed": hand.stakes.guessed,
        "rake_by_player": _needs_rake_by_player(hand),
    }
    return note | {key: value for key, value in caveats.items() if value}


def _needs_rake_by_player(hand: Hand) -> bool:
    """The custom matters only where a pot is shared."""
    winners = {event.player for event in hand.events if event.kind in (AWARD, CASH_OUT)}
    return hand.records & RAKE_BY_PLAYER != 0 and len(winners) > 1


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
    if note.chip is not None:
        hand.stakes.chip = parse_money(note.chip)
    if note.rake_by_player and is_known_site(hand.site):  # no room may excuse its own log so
        hand.records |= RAKE_BY_PLAYER
    hand.stakes.guessed = hand.stakes.guessed or note.stakes_guessed
    for name in note.inferred:
        if name in every_inference():  # a later version may know more
            hand.infer(every_inference()[name])
            if name.startswith("stakes-from-"):
                hand.stakes.inferred = name


@cache
def every_inference() -> dict[str, Inference]:
    return {
        value.name: value
        for module in pkgutil.iter_modules(inferences.__path__)
        for value in vars(import_module(f"{inferences.__name__}.{module.name}")).values()
        if isinstance(value, Inference)
    }
