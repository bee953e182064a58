from audit import remedies
from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.allowance import allowance
from audit.engine.pot_table import PotTable
from audit.engine.subjects import Payout
from audit.rules import needs
from audit.rules.example import HOLDEM, PREFLOP, RUN_OUT
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from ingest.events import NOBODY, RAKE
from ingest.money import money_text

RULE = Rule(
    "rake-over-schedule",
    POT_GAMES,
    EVERYONE,
    summary="The house takes more rake than its schedule allows.",
    clause="The house takes at most its schedule's share of the pot, uncalled bets aside, up to "
    "the cap for the number of players. It takes nothing from a hand that ends before the "
    "schedule's first raked street.",
    why="A small excess on every hand is a large sum.",
    needs=(needs.RAKE_SCHEDULE, needs.RAKED_PAYOUT),
    settings=("rake",),
    remedy=remedies.RECOMPUTED,
    corrects=remedies.RAKE,
)


@RULE.at(moments.RAKE)
def check(table: PotTable, payout: Payout) -> Answer:
    if payout.rake <= 0 or not table.settings.rake_schedules:
        return None
    due = allowance(table, table.settings.rake_schedules, payout.rakeable(table.in_pot))
    if due is None:
        return CannotTell("no rake schedule covers this hand's stakes, currency and date")
    return _breach(table, payout.rake, due.most, due.why) if payout.rake > due.most else None


def _breach(table: PotTable, rake: int, allowed: int, why: str) -> Breach:
    taken, most = money_text(rake), money_text(allowed)
    message = f"The house raked {taken}, but the schedule allows {most} ({why})."
    kinds = [event.kind for event in table.hand.events]
    event = kinds.index(RAKE) if RAKE in kinds else len(kinds) - 1
    return Breach(NOBODY, message, f"at most {most}", taken, rake - allowed, event=event)


_RAKED = PREFLOP + "cy fold; ana raise 499; bo call 498;" + RUN_OUT + "rake {}; ana wins"
_TABLE = HOLDEM | {"own_rules": "rake = [{ percent = 5, cap = 3 }]"}

RULE.trips(
    "The schedule is 5% up to 3, and 4 is taken from a pot of 1000.", _RAKED.format(4), **_TABLE
)
RULE.near_miss("3 is taken from the same pot.", _RAKED.format(3), **_TABLE)
