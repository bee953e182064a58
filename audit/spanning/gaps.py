"""What goes unchecked in a hand that has no link."""

from typing import Final

from audit.result import Unchecked
from audit.settings import OFF, ONE_PER_FULL, Settings
from audit.spanning.continuity import continuity_rules
from audit.spanning.link import SHORT_BUY_RULE, STACK_RULE
from audit.spanning.summary import implies_buy_ins, is_numbered
from ingest.events import BUY_IN
from ingest.model import PROCEDURE, Hand

NOT_CONSECUTIVE: Final = "the record does not prove which hand came before"
NO_NUMBER: Final = "the hand has no hand_number, so the hand before is not known"

_SITE_TEXT: Final = (Unchecked(STACK_RULE, NOT_CONSECUTIVE),)


def unlinked_gaps(hand: Hand, settings: Settings) -> tuple[Unchecked, ...]:
    """Nothing for a hand that has a link: the second pass speaks for it."""
    if is_numbered(hand) or implies_buy_ins(hand, settings):
        return ()
    logged = hand.records & PROCEDURE != 0
    if not (logged or settings.severities or settings.button_moves or hand.carried_in):
        return _SITE_TEXT
    rules = continuity_rules(hand.game, settings.button_moves, hand.button, hand.carried_in)
    if settings.short_buys == ONE_PER_FULL and _may_buy_short(hand, settings.min_buy_in(hand)):
        rules.append(SHORT_BUY_RULE)
    reason = NO_NUMBER if logged else NOT_CONSECUTIVE
    return tuple(
        [Unchecked(rule, reason) for rule in rules if settings.severities.get(rule) != OFF]
    )


def _may_buy_short(hand: Hand, minimum: int) -> bool:
    for event in hand.events:
        buys_in = event.kind == BUY_IN and hand.seats[event.player].stack == 0
        if buys_in and (event.amount < minimum or not minimum):
            return True
    return False
