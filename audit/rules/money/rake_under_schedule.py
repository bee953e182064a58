from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.allowance import allowance
from audit.engine.pot_table import PotTable
from audit.engine.subjects import Payout
from audit.result import WARNING
from audit.rules import needs
from audit.rules.example import HOLDEM, PREFLOP, RUN_OUT
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from ingest.events import NOBODY, RAKE
from ingest.model import TOURNAMENT_CHIPS
from ingest.money import money_text

RULE = Rule(
    "rake-under-schedule",
    POT_GAMES,
    EVERYONE,
    summary="The house takes less rake than its schedule, and the rulebook asks to be told.",
    clause="Where a rulebook sets report_low_rake, each pot that is awarded pays the rake that "
    "the schedule gives.",
    why="Rake that is not taken is lost revenue, and may be a favour to someone at the table.",
    severity=WARNING,
    needs=(needs.PAYOUT_FOR_LOW_RAKE,),
    settings=("report_low_rake", "rake"),
)


@RULE.at(moments.RAKE)
def check(table: PotTable, payout: Payout) -> Answer:
    hand = table.hand
    if not table.settings.report_low_rake or payout.carried or hand.currency == TOURNAMENT_CHIPS:
        return None
    due = allowance(table, table.settings.rake_schedules, table.in_pot)
    if due is None:
        return CannotTell("no rake schedule covers this hand's stakes, currency and date")
    if payout.rake >= due.least:
        return None
    if payout.left or payout.misreturns:
        return CannotTell("the pot does not add up, so the rake may have been more")
    taken, least = money_text(payout.rake), money_text(due.least)
    message = f"The house raked {taken}, but the schedule gives {least} ({due.why})."
    kinds = [event.kind for event in hand.events]
    event = kinds.index(RAKE) if RAKE in kinds else len(kinds) - 1
    return Breach(NOBODY, message, least, taken, due.least - payout.rake, event=event)


_RAKED = PREFLOP + "cy fold; ana raise 499; bo call 498;" + RUN_OUT + "rake {}; ana wins"
_TABLE = HOLDEM | {"own_rules": "report_low_rake = true\nrake = [{ percent = 5, cap = 3 }]"}

RULE.trips(
    "The schedule is 5% up to 3, and 2 is taken from a pot of 1000.", _RAKED.format(2), **_TABLE
)
RULE.near_miss("3 is taken from the same pot.", _RAKED.format(3), **_TABLE)
