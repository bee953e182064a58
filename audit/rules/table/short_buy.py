from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.rules import needs
from audit.rules.example import HOLDEM, NO_LIMIT, PREFLOP
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.settings import NEVER
from ingest.events import Event
from ingest.money import money_text

RULE = Rule(
    "short-buy",
    EVERY_GAME,
    EVERYONE,
    summary="A player without chips buys in for less than the minimum.",
    clause="A player with no chips buys in for at least the minimum. Adding to a live stack is no "
    "buy-in. Some rulebooks allow one short buy after each full one.",
    why="A tiny stack sees showdowns at little risk, at the expense of those who paid the full "
    "price. Site text only implies a buy-in, so there this is a warning.",
    partly_needs=(needs.BUY_INS,),
    settings=("short_buys", "buy_ins"),
)


@RULE.at(moments.BUY_IN)
def check(table: Table, event: Event) -> Answer:
    player, least = table.players[event.player], table.settings.min_buy_in(table.hand)
    if player.stack > 0 or player.staked or table.settings.short_buys != NEVER:
        return None
    if not least:
        return CannotTell("no minimum buy-in is stated")
    if event.amount >= least:
        return None
    bought, minimum = money_text(event.amount), money_text(least)
    message = (
        f"{player.name} had no chips and bought in for {bought}, but the minimum is {minimum}."
    )
    return Breach(player.index, message, f"at least {minimum}", bought, least - event.amount)


_BUYS_60 = "ana buy_in 60;" + PREFLOP + "cy fold; ana fold; bo wins"
_TABLE = HOLDEM | {"stakes": NO_LIMIT | {"min_buy_in": 100}, "records": ["buy_ins"]}

RULE.trips(
    "The minimum is 100. ana has no chips and buys 60.",
    _BUYS_60,
    stacks={"ana": 0, "bo": 500, "cy": 500},
    **_TABLE,
)
RULE.near_miss(
    "ana still has 3 and adds 60: topping up is not buying in.",
    _BUYS_60,
    stacks={"ana": 3, "bo": 500, "cy": 500},
    **_TABLE,
)
