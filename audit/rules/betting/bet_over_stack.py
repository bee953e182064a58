from audit.checks import Answer, Breach
from audit.engine import moments
from audit.engine.pot_table import PotTable
from audit.rules.example import HOLDEM, PREFLOP
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.ultimate import moments as ultimate
from audit.ultimate.layout import (
    SPOT_TITLES,
    Layout,
    Stake,
)
from ingest.events import Event
from ingest.money import money_text

RULE = Rule(
    "bet-over-stack",
    EVERY_GAME,
    EVERYONE,
    summary="A player puts in more chips than he has.",
    clause="A player may put in only the chips that he has on the table, and no more than the "
    "table's cap.",
    why="Only chips on the table play; the rest is credit that nobody granted.",
)


@RULE.at(moments.CHIPS)
def check(table: PotTable, event: Event) -> Answer:
    player = table.players[event.player]
    if event.amount <= player.stack:
        return None
    put_in, had = money_text(event.amount), money_text(max(player.stack, 0))
    where = "left under the cap" if table.hand.stakes.cap else "in the stack"
    message = f"{player.name} put in {put_in} with only {had} {where}."
    return Breach(player.index, message, f"at most {had}", put_in, event.amount - player.stack)


@RULE.at(ultimate.STAKE_FROM_STACK)
def check_stake(layout: Layout, stake: Stake) -> Answer:
    payer = layout.players[stake.wager.payer]
    if stake.amount <= payer.stack:
        return None
    amount, left = money_text(stake.amount), money_text(payer.stack)
    message = f"{payer.name} put {amount} on the {SPOT_TITLES[stake.wager.spot]} with {left} left."
    return Breach(payer.index, message, f"at most {left}", amount, stake.amount - payer.stack)


_RAISE = PREFLOP + "cy raise 10; ana fold; bo fold; cy wins"

RULE.trips("cy has 8 and raises to 10.", _RAISE, stacks={"ana": 50, "bo": 50, "cy": 8}, **HOLDEM)
RULE.near_miss("cy has just 10.", _RAISE, stacks={"ana": 50, "bo": 50, "cy": 10}, **HOLDEM)
