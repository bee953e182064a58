"""Every rule, found in the topics' folders, and the checklist that they make for a hand."""

from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Final

from audit.checks import Checklist
from audit.result import Unchecked
from audit.rules.needs import Kind
from audit.rules.rule import Rule
from audit.settings import OFF, Settings

TOPICS: Final = {
    "table": "Seats, buy-ins and the run of hands",
    "dealing": "Forced bets and the deal",
    "betting": "Betting and time",
    "drawing": "Drawing, and blind draw",
    "money": "The showdown and the money",
    "ultimate": "Ultimate Texas Hold'em",
}


def _find_rules() -> dict[str, Rule]:
    rules = {}
    for topic, title in TOPICS.items():
        for file in sorted(Path(__file__).with_name(topic).glob("[a-z]*.py")):
            rule: Rule = import_module(f"audit.rules.{topic}.{file.stem}").RULE
            rule.topic = title
            rules[rule.id] = rule
    return rules


def _every_check() -> Checklist:
    checklist = Checklist()
    for rule in RULES.values():
        for moment, check in rule.checks:
            checklist.at[moment.index].append(check)
    return checklist


RULES: Final = _find_rules()
CORRECTS: Final = {rule.id: rule.corrects for rule in RULES.values()}
EVERY_CHECK: Final = _every_check()  # for the second pass, where a link carries its own rulebook


@lru_cache(maxsize=256)
def checklist_for(game: str, settings: Settings, records: int, tournament: bool) -> Checklist:
    """A rule that is switched off is still asked, since the replay must recover from its fault."""
    kind = Kind(settings, records, tournament)
    checklist = Checklist()
    for rule in RULES.values():
        if game not in rule.games:
            continue
        if all(fact.known(kind) for fact in rule.needs):
            for moment, check in rule.checks:
                checklist.at[moment.index].append(check)
        reasons = [fact.missing for fact in rule.needs + rule.partly_needs if not fact.known(kind)]
        if settings.severities.get(rule.id) == OFF:
            reasons = ["the rulebook switches it off"]
        if reasons:
            checklist.unchecked += (Unchecked(rule.id, reasons[0]),)
    return checklist
