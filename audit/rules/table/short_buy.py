from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.result import NO_EVENT
from audit.rules import needs
from audit.rules.example import HOLDEM, NO_LIMIT, PREFLOP
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.settings import NEVER, ONE_PER_FULL
from audit.spanning.arrivals import arrival, last_buy
from audit.spanning.link import (
    CANCELLED,
    NUMBERED,
    ONE_SHORT_BUY,
    Link,
)
from audit.spanning.moments import HAND_BEGINS, Earlier
from audit.spanning.summary import why_unlinked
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


@RULE.at(moments.BUY_IN)
def check_unlinked(table: Table, event: Event) -> Answer:
    hand, least = table.hand, table.settings.min_buy_in(table.hand)
    if table.settings.short_buys != ONE_PER_FULL or hand.seats[event.player].stack:
        return None
    reason = why_unlinked(hand, table.settings)
    return CannotTell(reason) if reason and (event.amount < least or not least) else None


@RULE.at(HAND_BEGINS)
def check_second_short_buy(link: Link, earlier: Earlier) -> Answer:
    if not (link.buys and link.has(NUMBERED) and link.has(ONE_SHORT_BUY)) or link.has(CANCELLED):
        return None
    if not link.minimum:
        return CannotTell("no minimum buy-in is stated")
    found: list[Breach | CannotTell] = []
    for name, (bought, line, event) in link.buys.items():
        if bought >= link.minimum:
            continue
        last = last_buy(earlier.links, name)
        if earlier.links and not any([name in before.names for before in earlier.links]):
            why = "a first buy-in must be full"
        elif last is None:
            found.append(CannotTell("the earlier hands do not show the buy-in before a short one"))
            continue
        elif last.buys[name][0] < last.minimum:
            why = f"the last buy-in, in hand {last.hand_id}, was short too"
        else:
            continue
        amount, minimum = money_text(bought), money_text(link.minimum)
        message = f"{name} bought in for {amount}, under the minimum of {minimum}, and {why}."
        found.append(_breach(link, link.names.index(name), message, bought, line, event))
    return found


@RULE.at(HAND_BEGINS)
def check_implied(link: Link, earlier: Earlier) -> Answer:
    """In site text, the first stack after a join line or a bust is what the player bought."""
    if link.has(NUMBERED):
        return None
    found: list[Breach] = []
    for index, stack in enumerate(link.opening):
        if 0 < stack < link.minimum:
            name = link.names[index]
            how = arrival(link, earlier.links, name, link.minimum - stack)
            if how:
                message = (
                    f"{name} {how} and has only {money_text(stack)}, "
                    f"under the minimum buy-in of {money_text(link.minimum)}."
                )
                found.append(_breach(link, index, message, stack, link.lines[index], NO_EVENT))
    return found


def _breach(link: Link, index: int, message: str, bought: int, line: int, event: int) -> Breach:
    return Breach(
        index, message, f"at least {money_text(link.minimum)}", money_text(bought),
        link.minimum - bought,
        event=event, line=line, setting="short_buys", warning=not link.has(NUMBERED),
    )  # fmt: skip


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
