"""Moving chips, and opening and closing a round. The table follows what really happened."""

from audit.engine import moments
from audit.engine.double_bet import shows_pair
from audit.engine.limits import SMALLEST, any_form, big_bet
from audit.engine.openers import openers
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from audit.engine.turns import must_act
from audit.settings import EITHER_FORM, HALF_BET_OR_MULTIPLE
from ingest.events import NOBODY
from ingest.model import BOMB_POT, FIXED_LIMIT, SPREAD_LIMIT
from poker.games import STUD


def put_in(table: PotTable, player: Player, amount: int, live: bool = True) -> None:
    player.stack -= amount
    table.in_pot += amount
    if live:
        player.staked += amount
    else:
        player.dead += amount
    if player.stack <= 0:
        go_all_in(player)


def go_all_in(player: Player) -> None:
    player.all_in = True
    player.pending = False


def fold(player: Player) -> None:
    player.folded = True
    player.pending = False


def begin_round(table: PotTable) -> None:
    round_ = table.round
    round_.begun = True
    able = 0
    skipped = table.street_index == 0 and table.hand.records & BOMB_POT != 0
    for player in table.players:
        player.pending = not (player.folded or skipped) and (round_.drawing or not player.all_in)
        player.acted_at = -1
        player.passed_over = False
        if player.bet > round_.level:
            round_.level = player.bet
        if player.pending:
            able += 1
    if not round_.drawing:
        table.round_number += 1
        _set_sizes(table)
        if able < 2:
            for player in table.players:
                # The only player with chips has a turn only if he faces a bet.
                player.pending = player.pending and player.bet < round_.level
            if not round_.level:
                return
    round_.openers = openers(table)
    if round_.opener_doubt:
        table.ask(moments.OPENER_UNKNOWN, round_)
    if table.street_index == 0 and round_.openers:
        if table.game.family == STUD and not round_.counted:  # a kill blind replaces the bring-in
            round_.bring_in_open, round_.bring_in = True, table.stakes.bring_in
            table.bring_in_due = round_.openers[0] if len(round_.openers) == 1 else NOBODY
        elif table.game.blind_round:
            table.blind_opener = round_.openers[0]


def _set_sizes(table: PotTable) -> None:
    round_ = table.round
    stakes = table.stakes
    if table.hand.limit == FIXED_LIMIT:
        small = stakes.small_bet or table.big_blind
        big = big_bet(table)
        round_.size = big if table.due.big else small
        if table.game.family == STUD and table.street_index == 1 and table.settings.double_bet:
            round_.open_pair = any(shows_pair(player) for player in table.players)
            if round_.open_pair and big != small:
                round_.double = big
    elif table.hand.limit == SPREAD_LIMIT:
        round_.size = stakes.min_bet or SMALLEST
    else:
        round_.size = stakes.min_bet or table.big_blind or stakes.ante or SMALLEST
    if table.street_index == 0 and table.game.family == STUD and table.hand.kill and round_.level:
        table.big_blind = round_.size
    if table.street_index == 0 and table.big_blind:
        if not round_.amounts_in_doubt:
            round_.level = max(round_.level, table.big_blind)
        round_.counted = round_.last_full = round_.level
        round_.bets = round_.wagers = 1


def raise_to(table: PotTable, player: Player, total: int, full: bool) -> None:
    """Set the amount to call. `full` is false for a legal bet that falls short of a whole one."""
    round_ = table.round
    fixed = table.hand.limit == FIXED_LIMIT
    round_.wagers += 1
    if full:
        step = total - round_.level
        if not (fixed or table.game.blind_round) and round_.size < step:
            most = table.stakes.max_bet if table.hand.limit == SPREAD_LIMIT else 0
            round_.size = min(step, most) if most else step
        if round_.counted == round_.last_full or not _completes_counted_bet(table, total):
            round_.bets += 1
        round_.counted = round_.last_full = total
    elif fixed and 2 * (total - round_.counted) >= round_.size:
        # Where several forms are accepted, so is not counting it toward the cap.
        round_.level = total
        if table.settings.short_all_in != EITHER_FORM and not any_form(table):
            round_.bets += 1
        round_.counted = total
    set_level(table, player, total)


def _completes_counted_bet(table: PotTable, total: int) -> bool:
    """A short all-in and a raise to the next multiple are one bet toward the cap, not two."""
    to_multiple = table.settings.short_all_in == HALF_BET_OR_MULTIPLE and not any_form(table)
    return to_multiple and total - table.round.counted < table.round.size


def set_level(table: PotTable, player: Player, total: int) -> None:
    table.round.level = total
    for other in table.players:
        if other is not player and not (other.folded or other.all_in):
            other.pending = True


def excuse_waiting(table: PotTable) -> None:
    """Play moves on. Anyone who still owed an action may turn out to be in the hand, or out."""
    round_ = table.round
    if table.game.blind_round and table.street_index == 0 and not round_.level:
        return  # the blind round is optional
    waiting = [player for player in table.players if player.pending and must_act(table, player)]
    table.ask(moments.ROUND_ENDS, waiting)
    for player in waiting:
        table.slack += max(round_.level - player.bet, 0)
        player.may_sit_by = player.may_be_out = True


def close_round(table: PotTable) -> None:
    """Note the unmatched part of the largest bet, and sweep the bets into the pot."""
    table.round.closed = True
    top: Player | None = None
    most = second = with_chips = 0
    for player in table.players:
        if player.bet > most:
            top, most, second = player, player.bet, most
        elif player.bet > second:
            second = player.bet
        if not (player.folded or player.all_in):
            with_chips += 1
        player.bet = 0
        player.pending = False
    if top is None or most == second:
        return
    if with_chips > (0 if top.folded or top.all_in else 1):
        top.maybe_uncalled += most - second  # someone still in has underpaid
    else:
        top.uncalled += most - second
