"""The facts of a hand played for a pot."""

from audit.engine.limits import big_bet
from audit.engine.pot_replay import PotReplay
from audit.engine.pot_table import PotTable
from audit.facts.all_in import apportion
from audit.facts.betting import note_blind_round, note_first_round, note_later_rounds, note_steal
from audit.facts.positions import place_players, small_blind
from audit.facts.record import ANTES, BIG_BETS, BIG_BLINDS, DEALT_IN, DRAWS, SeatFacts
from audit.facts.showdown import note_showdown
from audit.facts.stud import note_stud
from ingest.events import ANTE
from ingest.model import FIXED_LIMIT, SPREAD_LIMIT
from poker.games import STUD


def note_pot_game(facts: list[SeatFacts], replay: PotReplay) -> None:
    table = replay.table
    decisions = table.decisions
    unit_kind, unit = _unit(table)
    for player in table.players:
        if player.dealt_in:
            seat = facts[player.index]
            seat.taken = DEALT_IN
            if unit:
                seat.unit_kind, seat.unit = unit_kind, unit
    note_first_round(facts, decisions)
    note_later_rounds(facts, decisions)
    if table.game.family == STUD:
        note_stud(facts, table)
    else:
        small = small_blind(table)
        stealers = place_players(facts, table, small)
        if table.game.blind_round:
            note_blind_round(facts, decisions, table.blind_opener)
        else:
            note_steal(facts, decisions, stealers, [small, table.last_blind])
        _note_draws(facts, table)
    note_showdown(facts, table)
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


def _note_draws(facts: list[SeatFacts], table: PotTable) -> None:
    for draw, index, cards in table.draws:
        field = DRAWS[draw - 1]
        if not facts[index].tallied(field):  # a second discard at one draw is a fault, not a turn
            facts[index].tally(field, min(cards, 5) + 1)
