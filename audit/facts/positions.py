"""Where each player sat, and so who can steal and who defends."""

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
from ingest.events import NOBODY, SMALL_BLIND, TIMEOUT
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


def place_players(facts: list[SeatFacts], table: PotTable, small: int) -> list[int]:
    """Set each position, and return the seats that can steal.

    The blinds come first, so the heads-up button is the small blind. Of the others the last to
    act is the button, even if the button itself is dead.
    """
    if table.first == NOBODY:
        return []
    order = dealt_in_before(table, table.first)
    big = table.last_blind
    if table.game.ranking is SHORT_DECK and small == NOBODY and big == order[0]:
        big = NOBODY  # the one blind is on the button
    if big != NOBODY:
        facts[big].position = IN_BIG_BLIND
    stealers: list[int] = []
    if small != NOBODY and small != big:
        facts[small].position = IN_SMALL_BLIND
        stealers.append(small)
    others = len(order) - len(stealers) - (big != NOBODY)
    behind = 0  # how many of the others act after him
    for index in order:
        if index in (small, big):
            continue
        if behind < 2:
            facts[index].position = CUTOFF if behind else BUTTON
            stealers.append(index)
        else:
            facts[index].position = MIDDLE if 2 * behind < others + 2 else EARLY
        behind += 1
    return stealers
