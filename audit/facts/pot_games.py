"""The facts of a hand played for a pot."""

from audit.engine.limits import big_bet
from audit.engine.pot_replay import PotReplay
from audit.engine.pot_table import PotTable
from audit.facts.all_in import apportion
from audit.facts.moves import note_moves
from audit.facts.positions import note_doors, note_positions
from audit.facts.record import ANTES, BIG_BETS, BIG_BLINDS, DEALT_IN, TAKEN, SeatFacts
from ingest.events import ANTE
from ingest.model import FIXED_LIMIT, SPREAD_LIMIT
from poker.games import STUD


def note_pot_game(facts: list[SeatFacts], replay: PotReplay) -> None:
    table = replay.table
    unit_kind, unit = _unit(table)
    for player in table.players:
        if player.dealt_in:
            seat = facts[player.index]
            seat.packed[TAKEN] = DEALT_IN
            if unit:
                seat.unit_kind, seat.unit = unit_kind, unit
    if table.game.family == STUD:
        note_doors(facts, table)
    else:
        note_positions(facts, table)
    note_moves(facts, table)
    if replay.rake:
        put_in = [max(player.staked + player.dead, 0) for player in table.players]
        for index, share in enumerate(apportion(replay.rake, put_in)):
            facts[index].rake_share = share


def _unit(table: PotTable) -> tuple[int, int]:
    """What a win rate is measured in, and how much that is; 0 if the record does not say."""
    hand = table.hand
    if not table.game.blind_round:
        if hand.limit == FIXED_LIMIT:
            return BIG_BETS, big_bet(table)
        if hand.limit == SPREAD_LIMIT:
            return BIG_BETS, hand.stakes.max_bet
        if table.big_blind:
            return BIG_BLINDS, table.big_blind
    antes = [event.amount for event in hand.events if event.kind == ANTE]
    return ANTES, hand.stakes.ante or max(antes, default=0)
