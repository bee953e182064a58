"""The amounts of checks, calls, bets, raises and bring-ins. One action gets one finding."""

from audit.engine import limits
from audit.engine.betting import shows_pair
from audit.engine.openers import HIDDEN_UP_CARDS
from audit.engine.pot_table import PotTable
from audit.engine.state import BOTTOMLESS, Player
from audit.games import STUD
from audit.result import WARNING
from audit.rules.turns import did
from ingest.cards import UNKNOWN
from ingest.events import CHECK, Event
from ingest.model import FIXED_LIMIT, IMPLIED_CALLS, PROCEDURE
from ingest.money import money_text


def check_stack(table: PotTable, player: Player, amount: int) -> bool:
    """False if he lacks the chips. He may then turn out to be all-in, or to play on."""
    if amount <= player.stack:
        return True
    had = money_text(max(player.stack, 0))
    limit = "left under the cap" if table.hand.stakes.cap else "in the stack"
    table.report(
        "bet-over-stack",
        player.index,
        f"{player.name} put in {money_text(amount)} with only {had} {limit}.",
        f"at most {had}",
        money_text(amount),
        amount - player.stack,
    )
    table.slack += amount - player.stack
    player.stack = BOTTOMLESS
    player.may_sit_by = True
    return False


def check_call(table: PotTable, player: Player, event: Event) -> None:
    """Judge a check or a call."""
    if limits.is_call(table, player, player.bet + event.amount):
        return
    if table.hand.records & IMPLIED_CALLS:
        table.cannot_check("call-wrong-amount", "the amounts of calls are not recorded")
        return
    owed = limits.call_total(table, player) - player.bet
    table.slack += abs(owed - event.amount)
    if event.kind == CHECK or not event.amount:
        rule, expected = "check-facing-bet", f"fold, call {money_text(owed)} or raise"
        if not table.hand.records & PROCEDURE:  # a site may have taken it for a fold
            player.may_sit_by = player.may_be_out = True
    else:
        rule, expected = "call-wrong-amount", money_text(owed)
    table.report(
        rule,
        player.index,
        f"{player.name} {did(event)} with {money_text(owed) if owed else 'nothing'} to call.",
        expected,
        money_text(event.amount) if event.amount else "check",
        owed - event.amount,
    )


def check_bring_in(table: PotTable, player: Player, event: Event) -> None:
    spans = limits.bring_in_spans(table)
    if not table.hand.stakes.bring_in:
        table.cannot_check("bring-in-wrong-amount", "the size of the bring-in is not stated")
    if event.amount and limits.is_raise(table, player, event.amount, spans):
        return
    expected = _sizes(spans if table.hand.stakes.bring_in else [(limits.SMALLEST, spans[1][1])])
    table.report(
        "bring-in-wrong-amount",
        player.index,
        f"{player.name} {did(event)}, but had to bring in for {expected}.",
        expected,
        money_text(event.amount) if event.amount else did(event),
        _distance(event.amount, spans),
    )


def check_unseen(table: PotTable, player: Player, event: Event) -> bool:
    """False if he puts chips into the blind round after looking."""
    if not (player.looked and table.game.blind_round and table.street_index == 0):
        return True
    player.looked = False  # his further bets in this round are the same fault
    table.report(
        "blind-bet-after-look",
        player.index,
        f"{player.name} {did(event)} in the blind round after looking at the cards.",
        "no chips after looking",
        money_text(event.amount),
        event.amount,
    )
    return False


def check_raise(table: PotTable, player: Player, total: int, legal_size: bool) -> None:
    """Judge a bet or raise to this total for the round."""
    round_ = table.round
    if limits.is_capped(table):
        if not round_.over_cap:
            round_.over_cap = True
            _over_cap(table, player, total)
    elif not limits.is_reopened(table, player):
        table.report(
            "raise-not-reopened",
            player.index,
            f"{player.name} raised to {money_text(total)} after acting, "
            "but a short all-in does not reopen the betting.",
            "call or fold",
            f"raise to {money_text(total)}",
            total - round_.level,
            setting="short_all_in" if table.hand.limit == FIXED_LIMIT else "",
        )
    elif legal_size:
        _check_double_bet(table, player, total)
    elif not _check_fourth_street(table, player, total):
        _wrong_size(table, player, total)


def _over_cap(table: PotTable, player: Player, total: int) -> None:
    cap = table.settings.raise_cap
    table.report(
        "raise-over-cap",
        player.index,
        f"{player.name} raised to {money_text(total)}, "
        f"but betting was capped at a bet and {cap} raises.",
        f"at most {cap} raises",
        f"raise {table.round.bets}",
        total - table.round.level,
        setting="raise_cap",
    )


def _check_double_bet(table: PotTable, player: Player, total: int) -> None:
    round_ = table.round
    if not (round_.double and round_.open_pair and limits.is_big(table, total)):
        return
    if not any([shows_pair(other) for other in table.players]):
        return  # no rulebook settles the sizes once the pair has folded
    if round_.level or shows_pair(player) or not table.settings.double_bet_opener_needs_pair:
        round_.size, round_.double, round_.doubled = round_.double, 0, True
        if any([UNKNOWN in other.up and not other.folded for other in table.players]):
            table.cannot_check("double-bet-not-allowed", HIDDEN_UP_CARDS)
        return
    table.report(
        "double-bet-not-allowed",
        player.index,
        f"{player.name} opened fourth street for {money_text(total)} on another player's pair.",
        money_text(round_.size),
        money_text(total),
        total - round_.size,
        WARNING,
    )


def _check_fourth_street(table: PotTable, player: Player, total: int) -> bool:
    """Report a bet that is merely of the other size, as its own rule. True if it was."""
    round_ = table.round
    stakes = table.hand.stakes
    if table.game.family != STUD or table.street_index != 1 or table.hand.limit != FIXED_LIMIT:
        return False
    steps = (total - round_.counted, total - round_.level)
    verb = _verb(table, total)
    if round_.doubled and stakes.small_bet in steps:
        rule, why = "small-bet-after-double", "every raise after a double bet is a big one"
        round_.size, round_.double = stakes.small_bet, round_.size
    elif not (round_.doubled or round_.double) and limits.big_bet(table) in steps:
        rule = "double-bet-not-allowed"
        why = "no pair was showing" if table.settings.double_bet else "this game has no double bet"
        round_.double = limits.big_bet(table)
    else:
        return False
    due = round_.counted + (round_.double if round_.doubled else round_.size)
    round_.open_pair = round_.doubled = False  # either size may follow without a second finding
    message = f"{player.name} {verb} on fourth street, but {why}."
    table.report(rule, player.index, message, money_text(due), money_text(total), total - due)
    return True


def _wrong_size(table: PotTable, player: Player, total: int) -> None:
    round_ = table.round
    spans = limits.raise_spans(table, player)
    expected = _sizes(spans)
    after_all_in = round_.wagers > 0 and round_.level != round_.last_full
    table.report(
        "bet-wrong-size",
        player.index,
        f"{player.name} {_verb(table, total)}, but the amount had to be {expected}.",
        expected,
        money_text(total),
        _distance(total, spans),
        setting="short_all_in" if after_all_in and table.hand.limit == FIXED_LIMIT else "",
    )


def _verb(table: PotTable, total: int) -> str:
    return f"{'raised to' if table.round.level else 'bet'} {money_text(total)}"


def _sizes(spans: list[limits.Span]) -> str:
    texts: list[str] = []
    for low, high in spans:
        if low == high:
            texts.append(money_text(low))
        elif high > BOTTOMLESS // 2:
            texts.append(f"at least {money_text(low)}")
        elif low % 10 == limits.SMALLEST:  # the least is just whatever exceeds the bet
            texts.append(f"at most {money_text(high)}")
        else:
            texts.append(f"{money_text(low)} to {money_text(high)}")
    return " or ".join(dict.fromkeys(texts))


def _distance(total: int, spans: list[limits.Span]) -> int:
    return min([max(low - total, total - high, 0) for low, high in spans])
