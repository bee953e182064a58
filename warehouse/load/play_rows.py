"""A hand's seats and actions as rows. This runs in the workers for every hand, and is compiled."""

from typing import Final

from audit.engine.trace import Decision
from audit.facts.choices import choices
from audit.outcome import Outcome
from ingest.cards import cards_text
from ingest.events import NO_TIME, STREET, Event
from ingest.model import UNSTATED, Hand
from warehouse.load.audited import NULL
from warehouse.load.packing import NO_CHOICE, STREETS, escaped
from warehouse.load.rows import Rows, Words

LARGEST: Final = 10**18 - 1  # what DECIMAL(18, 4) holds

# What he faced, and the values for an event that was nobody's choice.
UNCHOSEN: Final = {
    "choice": NO_CHOICE, "round": 0, "bets": 0, "pot": 0, "to_call": 0, "can_raise": 0,
    "players_left": 0, "thought": NO_TIME,
}  # fmt: skip
_UNCHOSEN: Final = list(UNCHOSEN.values())
_ACTION_NUMBERS: Final = (
    "ordinal", "line_offset", "street", "kind", "actor", "amount", "all_in", "run", "microseconds",
    *UNCHOSEN,
)  # fmt: skip
_SEAT_TEXTS: Final = ("player", "cards", "up_cards", "inferred")
_SEAT_NUMBERS: Final = (
    "seat_index", "seat", "dealt_in", "is_hero", "is_person", "showed", "stack", "net",
)  # fmt: skip
_STREET_CODES: Final = {name: code for code, name in enumerate(STREETS)}


def seat_rows(words: Words) -> Rows:
    return Rows(words, _SEAT_NUMBERS, _SEAT_TEXTS)


def action_rows(words: Words) -> Rows:
    return Rows(words, _ACTION_NUMBERS, ["words"])


def stated(number: int) -> int:
    return NULL if number == UNSTATED else number


def add_seats(rows: Rows, outcome: Outcome, hand: Hand) -> None:
    replay = outcome.replay
    for index, seat in enumerate(hand.seats):
        player = None if replay is None else replay.table.players[index]
        rows.text(seat.name)
        rows.text("" if player is None else _known(player.down))
        rows.text("" if player is None else _known(player.up))
        rows.text(seat.inferred)
        rows.number(index)
        rows.number(seat.number)
        rows.flag(seat.dealt_in)
        rows.flag(index == hand.hero or (bool(hand.other_heroes) and index in hand.other_heroes))
        rows.flag(seat.is_person())
        rows.flag(player is not None and player.showed)
        rows.number(stated(seat.stack))
        rows.number(outcome.net.get(seat.name, 0))


def _known(cards: list[int]) -> str:
    for card in cards:
        if card >= 0:
            return cards_text(cards)
    return ""


def add_actions(rows: Rows, outcome: Outcome, hand: Hand) -> int:
    """Gives their number."""
    chosen = choices(outcome.replay)
    street = count = 0
    since = NO_TIME  # a player's time runs from the event before his own
    for index, event in enumerate(hand.events):
        if event.kind == STREET:
            street = _STREET_CODES.get(event.name, 0)
        else:
            count += 1
            rows.text(_words(event))
            rows.number(index)
            rows.number(event.line - hand.line)
            rows.number(street)
            rows.number(event.kind)
            rows.number(event.player)
            rows.number(event.amount)
            rows.flag(event.all_in)
            rows.number(event.run)
            rows.number(event.at)
            _add_choice(rows, chosen.get(index), since, event.at)
        since = event.at
    return count


def _words(event: Event) -> str:
    """The fields of `derived_packed_actions.words`, without the empty ones at its end."""
    cards = cards_text(event.cards) if event.cards else ""
    if event.name or event.inferred:
        words = f"{cards}\t{cards_text(event.up)}\t{escaped(event.name)}\t{event.inferred}"
        return words.rstrip("\t")
    return f"{cards}\t{cards_text(event.up)}" if event.up else cards


def _add_choice(rows: Rows, choice: Decision | None, since: int, at: int) -> None:
    if choice is None:
        for number in _UNCHOSEN:
            rows.number(number)
        return
    rows.number(choice.kind)
    rows.number(max(choice.round, 0))
    rows.number(choice.bets)
    rows.number(min(choice.pot, LARGEST))
    rows.number(min(choice.owed, LARGEST))
    rows.flag(choice.can_raise)
    rows.number(choice.left)
    rows.number(at - since if NO_TIME < since <= at else NO_TIME)
