"""One turn in a betting round: show it to the rules, then follow it, legal or not."""

from audit.engine import betting, double_bet, limits, moments
from audit.engine.pot_table import PotTable
from audit.engine.state import BOTTOMLESS, Player
from audit.engine.trace import Decision
from audit.engine.turn_taking import take_turn
from audit.result import NO_EVENT
from ingest.events import BET, BRING_IN, CALL, CHECK, FOLD, NOBODY, RAISE, TIMEOUT, Event
from ingest.model import IMPLIED_CALLS, PROCEDURE, SPREAD_LIMIT, UNSTATED


def act(table: PotTable, event: Event, since: int) -> None:
    player = table.players[event.player]
    round_ = table.round
    kind = event.kind
    if kind == TIMEOUT and event.name != "all_in":
        kind = FOLD if event.name == "fold" else CHECK
    if not event.amount and _is_idle(table, player):
        if kind == FOLD and table.live() > 1:
            betting.fold(player)
        return
    if event.all_in and event.amount and table.hand.seats[player.index].stack == UNSTATED:
        player.stack = event.amount  # only now is it known
    level_he_faced = round_.level_before_jump if player.passed_over else UNSTATED
    round_.level_before_jump = UNSTATED
    decision = _decision(table, player) if table.trace else None
    must_bring_in = round_.bring_in_open and round_.cursor == NOBODY
    total = player.bet + event.amount
    table.turn.since, table.turn.total = since, total
    judged = _admit(table, player, event)
    if must_bring_in and judged and event.kind != TIMEOUT:
        table.ask(moments.BRING_IN, table.turn)
        judged = False
    elif must_bring_in and event.amount:
        table.ask_in_doubt(moments.BRING_IN, table.turn)

    # Passed over a moment ago, he may be answering the bet as it stood before the jump.
    behind = level_he_faced != UNSTATED and level_he_faced <= total < round_.level
    if kind == FOLD:
        round_.folds += 1
        betting.fold(player)
    elif kind == TIMEOUT:
        player.protections_used += 1
        betting.go_all_in(player)
    elif round_.bring_in_open and event.amount:
        kind = _bring_in(table, player, total)
    elif kind in (CHECK, CALL) or total <= round_.level:
        if judged and not behind:
            _call(table, player, event)
        elif not (must_bring_in or event.kind == TIMEOUT):
            table.ask_in_doubt(moments.CALL, table.turn)
        kind = CALL if event.amount else CHECK
        round_.checks += kind == CHECK
    else:
        kind = RAISE if round_.wagers else BET
        if decision is not None:
            decision.big = decision.either_size and limits.is_big(table, total)
        _raise(table, player, total, judged and level_he_faced == UNSTATED)
    if event.amount:
        player.bet = total
        betting.put_in(table, player, event.amount)
    if event.all_in and not player.all_in:
        declare_all_in(table, player)
    if behind and not (player.folded or player.all_in):
        player.pending = player.passed_over = True
    else:
        player.acted_at = round_.level
    if must_bring_in and event.kind == TIMEOUT:
        _reopen_bring_in(table, player)
    if decision is not None:
        decision.kind = kind
        table.decisions.append(decision)


def _admit(table: PotTable, player: Player, event: Event) -> bool:
    """Take the turn and the chips. False if a fault so far leaves the amount beyond judging."""
    judged = take_turn(table, player, event)
    if judged:
        table.ask(moments.ACTION, table.turn)
        judged = not (event.kind == TIMEOUT and table.settings.time_limit)
    else:
        table.ask_in_doubt(moments.ACTION, table.turn)
    if event.amount:
        judged = cover(table, player, event) and judged
        if judged and limits.has_looked(table, player):
            player.looked = judged = False  # his further bets in this round are the same fault
    return judged and not table.round.amounts_in_doubt


def cover(table: PotTable, player: Player, event: Event) -> bool:
    """False if he lacks the chips. He may then turn out to be all-in, or to play on."""
    table.ask(moments.CHIPS, event)
    if event.amount <= player.stack:
        return True
    table.slack += event.amount - player.stack
    player.stack = BOTTOMLESS
    player.may_sit_by = True
    return False


def _call(table: PotTable, player: Player, event: Event) -> None:
    table.ask(moments.CALL, table.turn)
    records = table.hand.records
    if limits.is_call(table, player, table.turn.total) or records & IMPLIED_CALLS:
        return
    table.slack += abs(limits.call_total(table, player) - table.turn.total)
    if not (event.amount or records & PROCEDURE):  # a site may have taken his check for a fold
        player.may_sit_by = player.may_be_out = True


def _reopen_bring_in(table: PotTable, player: Player) -> None:
    """No rulebook says who starts after a time-out on the bring-in: it may even be he."""
    player.pending = player.passed_over = not (player.folded or player.all_in)
    table.round.first_actor = NOBODY
    table.round.openers = [other.index for other in table.clockwise(player.index) if other.pending]


def declare_all_in(table: PotTable, player: Player) -> None:
    """The record calls him all-in although, by its own figures, he has chips left."""
    stated = table.hand.seats[player.index].stack != UNSTATED and not table.stakes.cap
    if stated and not player.may_sit_by and table.false_all_in == NO_EVENT:
        table.false_all_in = table.event
    betting.go_all_in(player)


def _is_idle(table: PotTable, player: Player) -> bool:
    """A check or fold that needs no turn: nobody is left to bet, or the blind round is unopened."""
    if player.folded or player.all_in:
        return False
    if table.game.blind_round and table.street_index == 0 and not table.round.level:
        return True
    if player.pending:
        return table.live() < 2
    for other in table.players:
        if other is not player and not (other.folded or other.all_in):
            return False
    return player.acted_at < 0 or table.live() < 2


def _decision(table: PotTable, player: Player) -> Decision:
    round_ = table.round
    owed = limits.call_total(table, player) - player.bet
    decision = Decision(table.event, player.index, table.round_number, FOLD, owed, round_.wagers)
    decision.pot, decision.left = table.in_pot, table.live()
    decision.forced = round_.bring_in_open
    decision.either_size = round_.double > 0 and round_.open_pair
    decision.can_raise = limits.can_raise(table, player) and (
        not decision.forced or player.stack > table.stakes.bring_in
    )
    return decision


def _bring_in(table: PotTable, player: Player, total: int) -> int:
    round_ = table.round
    round_.bring_in_open = False
    stated = table.stakes.bring_in
    if not stated and total < player.stack:
        round_.bring_in = total
    short = total == player.stack or total >= limits.most_contested(table, player)
    if total >= round_.size and total != stated:
        betting.raise_to(table, player, total, True)
        return BET
    if total > stated > 0 and short:
        betting.raise_to(table, player, total, False)
        return BET
    if total >= round_.size:  # a bring-in as large as the least bet is itself the opening bet
        round_.counted = round_.last_full = total
    betting.set_level(table, player, max(total, stated) if total == player.stack else total)
    return BRING_IN


def _raise(table: PotTable, player: Player, total: int, judged: bool) -> None:
    spans = limits.raise_spans(table, player)
    legal = table.turn.legal_size = limits.is_raise(table, player, total, spans)
    if judged:
        table.ask(moments.RAISE, table.turn)
        capped = limits.is_capped(table)
        table.round.over_cap = table.round.over_cap or capped
        judged = not capped and limits.is_reopened(table, player)
    else:
        table.ask_in_doubt(moments.RAISE, table.turn)
    if judged:
        table.ask(moments.RAISE_SIZE, table.turn)
        _follow_double_bet(table, player, total, legal)
    else:
        table.ask_in_doubt(moments.RAISE_SIZE, table.turn)
    if not legal:
        table.round.wrong_level = total
    whole = limits.is_whole(total, spans) and not _is_short_in_spread(table, player, total)
    betting.raise_to(table, player, total, whole or not legal)


def _follow_double_bet(table: PotTable, player: Player, total: int, legal: bool) -> None:
    """A legal big bet rules out the small one. After a wrong one, either size may follow."""
    round_ = table.round
    if legal:
        if double_bet.takes_option(table, total) and double_bet.has_option(table, player):
            round_.size, round_.double, round_.doubled = round_.double, 0, True
    elif double_bet.is_small_after_big(table, total):
        round_.size, round_.double = table.stakes.small_bet, round_.size
        round_.open_pair = round_.doubled = False
    elif double_bet.is_big_without_option(table, total):
        round_.double, round_.open_pair = limits.big_bet(table), False


def _is_short_in_spread(table: PotTable, player: Player, total: int) -> bool:
    """Any step over the bring-in may be a completion, but a small one all-in need not be."""
    small = total < table.round.counted + table.round.size
    return small and table.hand.limit == SPREAD_LIMIT and total == player.bet + player.stack
