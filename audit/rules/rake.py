"""The rake against the rulebook's schedule."""

from typing import Final

from audit.engine.state import Table
from audit.schedules import RakeSchedule
from ingest.events import NOBODY
from ingest.money import CENT, money_text

RULE: Final = "rake-over-schedule"


def check_rake(table: Table, rake: int, pot: int, last_street: str) -> None:
    """`pot` is net of uncalled bets, and `last_street` is the last one dealt."""
    if rake <= 0:
        return
    for schedule in table.settings.rake_schedules:
        if schedule.scope.covers(table.hand):
            allowed, why = _allowance(table, schedule, pot, last_street)
            if rake > allowed:
                _report(table, rake, allowed, why)
            return
    table.cannot_check(RULE, "no rake schedule covers this hand's stakes, currency and date")


def _allowance(table: Table, schedule: RakeSchedule, pot: int, street: str) -> tuple[int, str]:
    if street in schedule.free_streets:
        return 0, "the hand ended before any rake is due"
    share = schedule.share(pot, table.hand.stakes.chip or CENT)
    players = sum([player.dealt_in for player in table.players])
    cap = schedule.cap(players)
    if cap is not None and cap <= share:
        return cap, f"the cap with {players} players"
    return share, f"{money_text(schedule.percent)}% of a pot of {money_text(pot)}"


def _report(table: Table, rake: int, allowed: int, why: str) -> None:
    taken, most = money_text(rake), money_text(allowed)
    message = f"The house raked {taken}, but the schedule allows {most} ({why})."
    excess = rake - allowed
    table.report(RULE, NOBODY, message, f"at most {most}", taken, excess, owed=_owed(table, excess))


def _owed(table: Table, excess: int) -> tuple[tuple[str, int], ...]:
    """The excess came out of the awards, so it is owed to the winners in proportion."""
    won = sum([max(player.won, 0) for player in table.players])
    owed: list[tuple[str, int]] = []
    for player in table.players:
        if player.won > 0:
            share = excess * player.won // won
            owed.append((player.name, share))
            excess, won = excess - share, won - player.won
    return tuple(owed)
