from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.pot_table import PotTable, Turn
from audit.rules import needs
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.rules.wording import seconds
from ingest.events import NO_TIME, TIMEOUT

RULE = Rule(
    "time-limit-exceeded",
    POT_GAMES,
    EVERYONE,
    summary="An action is accepted after the player's time had run out.",
    clause="A player has the rulebook's time to act, counted from the event before. Exactly the "
    "limit is in time.",
    why="The clock must be the same for everyone.",
    needs=(needs.TIME_LIMIT,),
    settings=("time_limit",),
)


@RULE.at(moments.ACTION)
def check(table: PotTable, turn: Turn) -> Answer:
    event, limit = turn.event, table.settings.time_limit
    if event.at == NO_TIME or turn.since == NO_TIME:
        return CannotTell("the record gives no time for some actions")
    if event.kind == TIMEOUT or event.at - turn.since <= limit:
        return None
    taken, allowed = seconds(event.at - turn.since), seconds(limit)
    message = f"{turn.player.name}'s action was accepted after {taken}, but the limit is {allowed}."
    return Breach(turn.player.index, message, f"at most {allowed}", taken, event.amount)


_TIMED = """antes; third; ana gets 9s 9d ^2c; bo gets Ks Kd ^8h @1
ana bring_in 3 @5; bo fold @{}; ana wins"""

RULE.trips("With 10 seconds to act, bo folds after 12.", _TIMED.format(17))
RULE.near_miss("bo folds after exactly 10.", _TIMED.format(15))
