"""Faults in whose turn it is, and in how long he may take."""

from typing import Final

from audit.engine import betting, limits
from audit.engine.state import Player
from audit.engine.turns import next_pending
from audit.settings import Settings
from ingest import events as ev
from ingest.events import NOBODY, SECOND, Event
from poker.games import STUD
from simulator.dealer import TICK, Dealer, chips, named
from simulator.faults.fault import BLIND_OPENING, TURN, Fault, actor, instead
from simulator.plan import TablePlan
from simulator.strategy import choose, is_protected, read_hand

LATE: Final = "time-limit-exceeded"
TIME_OUT: Final = "timeout-mishandled"
WRONG_BRING_IN: Final = "bring-in-wrong-player"
AFTER_LOOK: Final = "blind-bet-after-look"


def faults(plan: TablePlan, settings: Settings) -> list[Fault]:
    found = [
        Fault("wrong-opener", TURN, _wrong_opener, "the wrong player opens a round"),
        Fault("out-of-turn", TURN, _jumps_queue, "a player acts one turn early"),
        Fault("out-of-turn", TURN, _after_folding, "a player who is out acts again"),
        Fault("out-of-turn", TURN, _while_all_in, "an all-in player acts"),
        Fault("round-unfinished", TURN, _plays_on, "the last player is skipped, and plays on"),
        Fault("round-unfinished", TURN, _dropped, "the last player is skipped, and left out"),
    ]
    if plan.game.family == STUD:
        found += [
            Fault(WRONG_BRING_IN, TURN, _wrong_bring_in, "the wrong door card pays the bring-in"),
            Fault(WRONG_BRING_IN, TURN, _wrong_completion, "the wrong door card opens in full"),
        ]
    if plan.game.blind_round:
        found += [
            Fault("blind-bet-wrong-player", BLIND_OPENING, _not_first, "a later seat opens blind"),
            Fault(AFTER_LOOK, BLIND_OPENING, _peeks, "the first player looks, then opens"),
            Fault(AFTER_LOOK, TURN, _peeks_and_stays, "a player looks, then stays in blind"),
        ]
    if settings.time_limit and not plan.as_text:
        found += [
            Fault(LATE, TURN, _just_late, "an action is taken a tenth of a second late"),
            Fault(LATE, TURN, _very_late, "an action is taken long after the limit"),
            Fault(TIME_OUT, TURN, _early_time_out, "a player is timed out early"),
            Fault(TIME_OUT, TURN, _protection_ignored, "a time-out ignores a protection"),
            Fault(TIME_OUT, TURN, _protection_invented, "a time-out uses a protection he lacks"),
            Fault(TIME_OUT, TURN, _needless_fold, "a time-out kills a hand with nothing to call"),
            Fault(TIME_OUT, TURN, _free_stay, "a time-out leaves a hand live with a bet to call"),
        ]
    return found


def _usurper(dealer: Dealer) -> Player | None:
    """Someone who has no claim to open this round, while it is still unopened."""
    round_ = dealer.pot_table.round
    others = [p for p in dealer.table.players if p.pending and p.index not in round_.openers]
    return dealer.dice.pick(others) if others and round_.first_actor == NOBODY else None


def _own_choice(dealer: Dealer, player: Player) -> Event:
    options = limits.options(dealer.pot_table, player)
    return choose(dealer, player, options, read_hand(dealer, player))


def _wrong_opener(dealer: Dealer, planned: list[Event]) -> int | None:
    player = None if dealer.pot_table.round.bring_in_open else _usurper(dealer)
    if player is None:
        return None
    action = _own_choice(dealer, player)
    return None if action.kind == ev.TIMEOUT else instead(planned, action)


def _open_third(dealer: Dealer, planned: list[Event], option: int, kind: int) -> int | None:
    player = _usurper(dealer) if dealer.pot_table.round.bring_in_open else None
    if player is None:
        return None
    amount = limits.options(dealer.pot_table, player)[option].low
    return instead(planned, chips(kind, player.index, amount))


def _wrong_bring_in(dealer: Dealer, planned: list[Event]) -> int | None:
    return _open_third(dealer, planned, 0, ev.BRING_IN)


def _wrong_completion(dealer: Dealer, planned: list[Event]) -> int | None:
    return _open_third(dealer, planned, -1, ev.BET)


def _under_way(dealer: Dealer) -> bool:
    return dealer.pot_table.round.first_actor != NOBODY


def _jumps_queue(dealer: Dealer, planned: list[Event]) -> int | None:
    index = next_pending(dealer.pot_table, dealer.actor)
    if index == dealer.actor or not _under_way(dealer):
        return None
    action = _own_choice(dealer, dealer.table.players[index])
    return None if action.kind == ev.TIMEOUT else instead(planned, action)


def _butts_in(dealer: Dealer, planned: list[Event], players: list[Player], kind: int) -> int | None:
    if not (players and _under_way(dealer)):
        return None
    return instead(planned, chips(kind, dealer.dice.pick(players).index))


def _after_folding(dealer: Dealer, planned: list[Event]) -> int | None:
    out = [player for player in dealer.table.players if player.dealt_in and player.folded]
    return _butts_in(dealer, planned, out, ev.FOLD if dealer.pot_table.round.level else ev.CHECK)


def _while_all_in(dealer: Dealer, planned: list[Event]) -> int | None:
    return _butts_in(dealer, planned, [p for p in dealer.live() if p.all_in], ev.CHECK)


def is_last(dealer: Dealer) -> bool:
    return _under_way(dealer) and next_pending(dealer.pot_table, dealer.actor) == dealer.actor


def _plays_on(dealer: Dealer, planned: list[Event]) -> int | None:
    if not is_last(dealer):
        return None
    planned.clear()
    actor(dealer).pending = False
    return NOBODY


def _dropped(dealer: Dealer, planned: list[Event]) -> int | None:
    if not is_last(dealer) or actor(dealer).bet >= dealer.pot_table.round.level:
        return None
    planned.clear()
    betting.fold(actor(dealer))
    return NOBODY


def _not_first(dealer: Dealer, planned: list[Event]) -> int | None:
    player = _usurper(dealer)
    if player is None or player.stack < dealer.stakes.max_bet:
        return None
    amount = dealer.dice.between(1, 3) * dealer.stakes.min_bet
    return instead(planned, chips(ev.BET, player.index, amount))


def _peeks(dealer: Dealer, planned: list[Event]) -> int | None:
    if not planned[-1].amount:
        return None
    planned.insert(0, chips(ev.LOOK, dealer.actor))
    return dealer.actor


def _peeks_and_stays(dealer: Dealer, planned: list[Event]) -> int | None:
    return None if dealer.pot_table.street_index else _peeks(dealer, planned)


def _late(dealer: Dealer, planned: list[Event], by: int) -> int | None:
    if planned[-1].kind == ev.TIMEOUT or len(planned) > 1:
        return None
    planned[-1].at = dealer.clock + dealer.settings.time_limit + by
    return dealer.actor


def _just_late(dealer: Dealer, planned: list[Event]) -> int | None:
    return _late(dealer, planned, TICK)


def _very_late(dealer: Dealer, planned: list[Event]) -> int | None:
    return _late(dealer, planned, dealer.dice.between(2, 40) * SECOND)


def _unprotected_result(dealer: Dealer) -> str:
    table, player = dealer.pot_table, actor(dealer)
    return "check" if player.bet >= table.round.level else "fold"


def _time_out(dealer: Dealer, planned: list[Event], result: str, early: int = 0) -> int | None:
    if dealer.pot_table.round.bring_in_open:
        return None
    event = named(ev.TIMEOUT, dealer.actor, result)
    event.at = dealer.clock + dealer.settings.time_limit - early
    return instead(planned, event)


def _early_time_out(dealer: Dealer, planned: list[Event]) -> int | None:
    result = "all_in" if is_protected(dealer, actor(dealer)) else _unprotected_result(dealer)
    return _time_out(dealer, planned, result, dealer.dice.between(1, 60) * TICK)


def _protection_ignored(dealer: Dealer, planned: list[Event]) -> int | None:
    if not is_protected(dealer, actor(dealer)):
        return None
    return _time_out(dealer, planned, _unprotected_result(dealer))


def _protection_invented(dealer: Dealer, planned: list[Event]) -> int | None:
    return None if is_protected(dealer, actor(dealer)) else _time_out(dealer, planned, "all_in")


def _needless_fold(dealer: Dealer, planned: list[Event]) -> int | None:
    if is_protected(dealer, actor(dealer)) or _unprotected_result(dealer) == "fold":
        return None
    return _time_out(dealer, planned, "fold")


def _free_stay(dealer: Dealer, planned: list[Event]) -> int | None:
    table, player = dealer.pot_table, actor(dealer)
    if is_protected(dealer, player) or limits.is_call(table, player, player.bet):
        return None
    return _time_out(dealer, planned, "check")
