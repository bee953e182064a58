from audit.checks import Answer, Breach
from audit.engine import limits, moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules.example import HOLDEM, PREFLOP, RUN_OUT
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.rules.wording import wagered
from ingest.model import FIXED_LIMIT
from ingest.money import money_text

RULE = Rule(
    "raise-not-reopened",
    POT_GAMES,
    EVERYONE,
    summary="A player who has acted raises again, though only a short all-in has come since.",
    clause="A player who has acted may raise again only when he faces a full raise, or in fixed "
    "limit half of one. Short all-ins add up, and a check is an act.",
    why="In effect he raises his own bet.",
    settings=("short_all_in", "complete_after_check"),
)


@RULE.at(moments.RAISE)
def check(table: PotTable, turn: Turn) -> Answer:
    if limits.is_reopened(table, turn.player) or limits.is_capped(table):
        return None
    if turn.total == limits.completion_after_check(table):
        return None
    return Breach(
        turn.player.index,
        f"{wagered(table, turn)} after acting, but a short all-in does not reopen the betting.",
        "call or fold",
        f"raise to {money_text(turn.total)}",
        turn.total - table.round.level,
        setting="short_all_in" if table.hand.limit == FIXED_LIMIT else "",
    )


RULE.trips(
    "cy raises by 8 to 10, ana is all-in for 17, bo calls, and cy raises again.",
    PREFLOP
    + "cy raise 10; ana raise 16; bo call 15; cy raise 30; bo fold; cy return 23;"
    + RUN_OUT
    + "ana wins",
    stacks={"ana": 17, "bo": 500, "cy": 500},
    **HOLDEM,
)
RULE.near_miss(
    "ana is all-in for 18, which is a full raise.",
    PREFLOP
    + "cy raise 10; ana raise 17; bo call 16; cy raise 30; bo fold; cy return 22;"
    + RUN_OUT
    + "ana wins",
    stacks={"ana": 18, "bo": 500, "cy": 500},
    **HOLDEM,
)
