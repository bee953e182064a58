"""The stakes that one hand is played for: the table's, unless a kill or the rulebook has a say."""

from audit.settings import Settings
from ingest.events import ANTE, BRING_IN, SMALL_BLIND
from ingest.model import FULL_KILL, SPREAD_LIMIT, Hand, Stakes


def usual_stakes(hand: Hand, settings: Settings) -> Stakes:
    """The record's, with the rulebook's range if a spread-limit table states none."""
    stated = hand.stakes
    if hand.limit != SPREAD_LIMIT or stated.min_bet or stated.max_bet:
        return stated
    stakes = stated.copy()
    stakes.min_bet, stakes.max_bet = settings.bet_range
    return stakes


def stakes_in_play(hand: Hand, settings: Settings) -> Stakes:
    usual = usual_stakes(hand, settings)
    if not hand.kill:
        return usual
    stakes = usual.copy()
    stakes.small_bet, stakes.big_bet = killed(hand, usual.small_bet), killed(hand, usual.big_bet)
    stakes.min_bet, stakes.max_bet = killed(hand, usual.min_bet), killed(hand, usual.max_bet)
    stakes.big_blind = killed(hand, usual.big_blind)
    stakes.ante = _as_posted(hand, ANTE, usual.ante)
    stakes.bring_in = _as_posted(hand, BRING_IN, usual.bring_in)
    stakes.small_blind = _as_posted(hand, SMALL_BLIND, usual.small_blind)
    return stakes


def killed(hand: Hand, amount: int) -> int:
    return 2 * amount if hand.kill == FULL_KILL else 3 * amount // 2


def _as_posted(hand: Hand, kind: int, usual: int) -> int:
    """Houses differ on whether a kill raises this forced bet too, so the posts decide."""
    raised = killed(hand, usual)
    posts = [event.amount for event in hand.events if event.kind == kind]
    return raised if posts.count(raised) > posts.count(usual) else usual
