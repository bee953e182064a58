"""The findings that the rules about awards share."""

from typing import Final

from audit.checks import CURRENT, Breach
from audit.engine.paying import method_of, payments
from audit.engine.pot_table import PotTable
from audit.engine.pots import is_known, most_winnable
from audit.engine.state import Player
from audit.engine.subjects import Payout
from audit.result import NO_EVENT
from ingest.events import AWARD, NOBODY
from ingest.money import money_text

SHARES_BLURRED: Final = "a wrong return, or a pot that does not add up, blurs the winners' shares"


def first_event(table: PotTable, kinds: tuple[int, ...], player: int = NOBODY) -> int:
    for index, event in enumerate(table.hand.events):
        if event.kind in kinds and player in (event.player, NOBODY):
            return index
    return CURRENT


class Shortfall:
    """The awards, against one fair division of the pots."""

    def __init__(self, table: PotTable, payout: Payout) -> None:
        self.table = table
        pots, taken = table.pots, payout.taken()
        due = self.due = payments(table, pots, taken, method_of(table, [(pots, taken)]))
        players = [player for player in table.players if not player.cashed_out]
        self.paid = [player for player in players if player.won > 0]
        self.gaps = [(due[player.index] - player.won, player.index) for player in players]
        self.expected = ", ".join(
            [f"{p.name} {money_text(due[p.index])}" for p in players if due[p.index]]
        )
        self.actual = ", ".join([f"{p.name} {money_text(p.won)}" for p in self.paid])

    def breach(self, message: str) -> Breach:
        """It names whoever was most overpaid."""
        gaps = self.gaps
        overpaid = min(gaps)[1] if gaps and min(gaps)[0] < 0 else NOBODY
        short = sum([gap for gap, _ in gaps if gap > 0])
        over = -sum([gap for gap, _ in gaps if gap < 0])
        event = first_event(self.table, (AWARD,), overpaid)
        return Breach(overpaid, message, self.expected, self.actual, max(short, over), event=event)


def impossible_award(table: PotTable, payout: Payout, could_win: bool) -> list[Breach]:
    """With hands unknown, an award may still exceed all that he could win, be that some or none."""
    most = most_winnable(table)
    for player in table.players:
        limit = most[player.index]
        blurred = limit > 0 or (len(payout.misreturns) > 0 and not player.folded)
        room = (table.slack + payout.leeway) * len(table.players) if blurred else 0
        if player.won > limit + room and could_win == (limit > 0):
            paid = money_text(player.won)
            could = f"at most {money_text(limit)}" if limit else "nothing"
            message = f"{with_hand(table, player)} was paid {paid}, but could win {could}."
            event = first_event(table, (AWARD,), player.index)
            return [Breach(player.index, message, could, paid, player.won - limit, event=event)]
    return []


def with_hand(table: PotTable, player: Player) -> str:
    if player.folded:
        return f"{player.name} ({'folded' if player.dealt_in else 'not dealt in'})"
    if player.mucked_at != NO_EVENT:
        return f"{player.name} (mucked)"
    if not (table.showdown and is_known(table, player)) or table.reruns:
        return player.name
    return f"{player.name} ({table.game.describe(player.down + player.up, table.board)})"
