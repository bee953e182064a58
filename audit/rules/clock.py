"""The time limit, and what a time-out must lead to."""

from audit.engine.limits import is_call
from audit.engine.pot_table import PotTable
from audit.engine.state import Player
from ingest.events import NO_TIME, SECOND, TIMEOUT, Event


def check_clock(table: PotTable, player: Player, event: Event, since: int) -> None:
    """Judge a turn that began at `since`. Exactly the limit is in time, and is time enough."""
    limit = table.settings.time_limit
    timed = event.at != NO_TIME and since != NO_TIME
    taken = event.at - since
    if not timed:
        table.cannot_check("time-limit-exceeded", "the record gives no time for some actions")
    if event.kind != TIMEOUT:
        if timed and taken > limit:
            table.report(
                "time-limit-exceeded",
                player.index,
                f"{player.name}'s action was accepted after {_seconds(taken)}, "
                f"but the limit is {_seconds(limit)}.",
                f"at most {_seconds(limit)}",
                _seconds(taken),
                event.amount,
            )
    elif timed and taken < limit:
        table.report(
            "timeout-mishandled",
            player.index,
            f"{player.name} was timed out after {_seconds(taken)}, but had {_seconds(limit)}.",
            _seconds(limit),
            _seconds(taken),
            player.staked,
        )
    elif not table.round.bring_in_open:
        _check_result(table, player, event.name)


def _check_result(table: PotTable, player: Player, result: str) -> None:
    left = table.hand.seats[player.index].protections - player.protections_used
    if left > 0:
        due, why = "all_in", "with a protection left"
    elif is_call(table, player, player.bet):
        due, why = "check", "with no protection left and nothing to call"
    else:
        due, why = "fold", "with no protection left and a bet to call"
    if result != due:
        wording = {"all_in": "treated as all-in", "check": "checked", "fold": "folded"}
        table.report(
            "timeout-mishandled",
            player.index,
            f"{player.name} timed out {why} and was {wording[result]}, "
            f"but should have been {wording[due]}.",
            due,
            result,
            player.staked,
        )


def _seconds(microseconds: int) -> str:
    return f"{microseconds / SECOND:.6f}".rstrip("0").rstrip(".") + " s"
