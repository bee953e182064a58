from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.stacks import Departure, buys_after
from audit.engine.state import Table
from audit.result import NO_EVENT
from audit.rules import needs
from audit.rules.example import THIRD
from audit.rules.rule import EVERY_GAME, EVERYONE, Rule
from audit.spanning.departures import Departed, departed
from audit.spanning.link import Link
from audit.spanning.moments import HAND_BEGINS, Earlier
from audit.spanning.summary import NOT_CONSECUTIVE, is_numbered, why_unlinked
from ingest.model import TOURNAMENT_CHIPS, Hand
from ingest.money import money_text

RULE = Rule(
    "ratholing",
    EVERY_GAME,
    EVERYONE,
    summary="A player comes back to a table soon after leaving, with less than he left with.",
    clause="Within the rulebook's period, a player who returns to a table brings at least what he "
    "took from it, or else the maximum buy-in.",
    why="Pocketing winnings between hands denies the others the chance to win them back.",
    needs=(needs.RATHOLING_PERIOD,),
    settings=("ratholing_minutes",),
    spans_hands=True,
)


@RULE.at(moments.SEATING)
def check_unlinked(table: Table, hand: Hand) -> Answer:
    if is_numbered(hand) or hand.currency == TOURNAMENT_CHIPS:
        return None
    return CannotTell(why_unlinked(hand, table.settings) or NOT_CONSECUTIVE)


@RULE.at(moments.LEAVING)
def check_back_at_once(table: Table, departure: Departure) -> Answer:
    hand, index = table.hand, departure.player
    buys = buys_after(hand, departure)
    brought = sum([hand.events[at].amount for at in buys])
    due = _due(departure.held, table.settings.max_buy_in(hand))
    if not 0 < brought < due:
        return None
    left = f"{table.players[index].name} left with {money_text(departure.held)} in this hand"
    return _breach(index, left, brought, due, buys[0], 0)


@RULE.at(HAND_BEGINS)
def check(link: Link, earlier: Earlier) -> Answer:
    if not link.ratholing_period:
        return None
    found: list[Breach | CannotTell] = []
    for index, name in enumerate(link.names):
        brought = link.opening[index] + link.bought.get(name, 0)
        gone = departed(link, earlier, name) if brought > 0 else None
        if isinstance(gone, CannotTell):
            found.append(gone)
        elif isinstance(gone, Departed) and brought < (due := _due(gone.took, link.maximum)):
            left = (
                f"{name} left with {money_text(gone.took)} after hand {gone.hand_id}, "
                f"{max(gone.seconds_ago, 0) // 60} min earlier,"
            )
            _, line, event = link.buys.get(name, [0, link.lines[index], NO_EVENT])
            found.append(_breach(index, left, brought, due, event, line))
    return found or None


def _due(took: int, maximum: int) -> int:
    return min(took, maximum or took)


def _breach(index: int, left: str, brought: int, due: int, event: int, line: int) -> Breach:
    back, least = money_text(brought), f"at least {money_text(due)}"
    message = f"{left} and came back with {back}."
    return Breach(index, message, least, back, due - brought, event=event, line=line)


_PLAY = THIRD + "ana bring_in 3; bo fold; cy fold; ana wins"
_LEAVES, _RETURNS = _PLAY + "; ana leave 502", "ana buy_in 100; ana ante 1; bo ante 1; cy ante 1;"
_PLAYS = (_LEAVES, _RETURNS + _PLAY.removeprefix("antes;"))
_LAST = {"stacks": {"ana": 0, "bo": 499, "cy": 499}}

RULE.trips(
    "The period is an hour. ana leaves with 502, and ten minutes later buys in for 100.",
    *_PLAYS,
    own_rules="ratholing_minutes = 60",
    last=_LAST | {"started_at": "2025-01-06T20:10:00Z"},
)
RULE.near_miss(
    "She does so a full hour later.",
    *_PLAYS,
    own_rules="ratholing_minutes = 60",
    last=_LAST | {"started_at": "2025-01-06T21:00:00Z"},
)
