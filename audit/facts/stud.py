"""Facts that only the stud games have."""

from audit.engine.pot_table import PotTable
from audit.facts.betting import note_steal, raises
from audit.facts.positions import dealt_in_before
from audit.facts.record import BRING_IN, COMPLETE, DOUBLE_BET_CHANCES, DOUBLE_BETS, SeatFacts
from ingest.cards import UNKNOWN
from ingest.events import DEAL, NOBODY
from ingest.model import Hand


def up_cards(hand: Hand) -> list[list[int]]:
    """Each seat's up-cards as dealt. A showdown names hidden ones, but in no sure order."""
    boards: list[list[int]] = [[] for _ in hand.seats]
    for event in hand.events:
        if event.kind == DEAL and event.up:
            boards[event.player].extend(event.up)
    return boards


def note_stud(facts: list[SeatFacts], table: PotTable) -> None:
    decisions = table.decisions
    poster = decisions[0].player if decisions and decisions[0].forced else NOBODY
    # Where up-cards are hidden, whoever brought in is taken to have been due.
    due = poster if table.bring_in_due == NOBODY else table.bring_in_due
    pair_seen = False
    for index, up in enumerate(up_cards(table.hand)):
        if not table.players[index].dealt_in:
            continue
        facts[index].note(BRING_IN, index == due)
        if up and up[0] != UNKNOWN:
            facts[index].door = up[0] >> 2
            pair_seen = pair_seen or (len(up) > 1 and up[1] >> 2 == up[0] >> 2)
    if poster != NOBODY:
        note_steal(facts, decisions, dealt_in_before(table, poster)[:-1][:3], [poster])
    _note_completions(facts, table)
    if pair_seen:
        _note_double_bets(facts, table)


def _note_completions(facts: list[SeatFacts], table: PotTable) -> None:
    stakes = table.hand.stakes
    needed = stakes.ante + (stakes.small_bet or stakes.min_bet)
    for decision in table.decisions:
        if decision.round:
            return
        player = table.players[decision.player]
        if player.stack + player.staked + player.dead + player.returned < needed:
            continue  # his all-in would be no full bet
        if raises(decision):
            facts[decision.player].note(COMPLETE, True)
            return
        if decision.can_raise:
            facts[decision.player].note(COMPLETE, False)


def _note_double_bets(facts: list[SeatFacts], table: PotTable) -> None:
    for decision in table.decisions:
        if decision.either_size and raises(decision):
            facts[decision.player].tally(DOUBLE_BET_CHANCES)
            if decision.big:
                facts[decision.player].tally(DOUBLE_BETS)
                return  # from here on only the big size is legal
