"""The price of staying in: the call, and the pots that it plays for."""

from collections.abc import Sequence

from audit.engine.limits import most_contested
from audit.engine.pot_table import PotTable
from audit.engine.pots import cut_pots
from audit.engine.state import Player, Table
from replayer.model import Legal, PotShown, Price


def price_of(table: Table, player: Player, choices: Sequence[Legal]) -> Price | None:
    """A short stack plays only for what he covers, and risks only what somebody can match."""
    if not (choices and isinstance(table, PotTable)) or table.round.drawing:
        return None
    due = next((choice.low for choice in choices if choice.action == "call"), 0)
    call = max(min(due, most_contested(table, player) - player.bet), 0)
    staked = [other.staked for other in table.players]
    staked[player.index] += call
    if call >= player.stack:
        staked = [min(chips, staked[player.index]) for chips in staked]
    pots = [
        PotShown(pot.amount, tuple([table.players[at].name for at in pot.contenders]))
        for pot in cut_pots(table, staked)
        if player.index in pot.contenders
    ]
    return Price(call, tuple(pots))
