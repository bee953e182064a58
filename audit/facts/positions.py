"""Where each player sat or, in stud, which card he showed first."""

from audit.engine.pot_table import PotTable
from audit.facts.record import (
    BUTTON,
    CUTOFF,
    EARLY,
    IN_BIG_BLIND,
    IN_SMALL_BLIND,
    MIDDLE,
    SeatFacts,
)
from ingest.cards import UNKNOWN
from ingest.events import DEAL, NOBODY, SMALL_BLIND, TIMEOUT
from ingest.model import Hand
from poker.ranking.kinds import SHORT_DECK


def small_blind(table: PotTable) -> int:
    for event in table.hand.events:
        if event.kind == SMALL_BLIND:
            return event.player
        if event.kind <= TIMEOUT:
            break
    return NOBODY


def dealt_in_before(table: PotTable, index: int) -> list[int]:
    """The players dealt in, going anticlockwise from this seat, and ending with it."""
    players = table.players
    seats = len(players)
    order: list[int] = []
    for _ in range(seats):
        index = index - 1 if index else seats - 1
        if players[index].dealt_in:
            order.append(index)
    return order


def note_positions(facts: list[SeatFacts], table: PotTable) -> None:
    """The blinds come first, so the heads-up button is the small blind.

    Of the others the last to act is the button, even if the button itself is dead.
    """
    if table.first == NOBODY:
        return
    order = dealt_in_before(table, table.first)
    small, big = small_blind(table), table.last_blind
    if table.game.ranking is SHORT_DECK and small == NOBODY and big == order[0]:
        big = NOBODY  # the one blind is on the button
    if small != NOBODY:
        facts[small].position = IN_SMALL_BLIND
    if big != NOBODY:
        facts[big].position = IN_BIG_BLIND
    others = [index for index in order if index not in (small, big)]
    for behind, index in enumerate(others):  # so many of the others act after him
        if behind < 2:
            facts[index].position = CUTOFF if behind else BUTTON
        else:
            facts[index].position = MIDDLE if 2 * behind < len(others) + 2 else EARLY


def up_cards(hand: Hand) -> list[list[int]]:
    """Each seat's up-cards as dealt. A showdown names hidden ones, but in no sure order."""
    boards: list[list[int]] = [[] for _ in hand.seats]
    for event in hand.events:
        if event.kind == DEAL and event.up:
            boards[event.player].extend(event.up)
    return boards


def note_doors(facts: list[SeatFacts], table: PotTable) -> None:
    for index, up in enumerate(up_cards(table.hand)):
        if up and up[0] != UNKNOWN and table.players[index].dealt_in:
            facts[index].door = up[0] >> 2
