"""The betting limit of a hand whose header gives a tournament's speed in its place."""

from typing import Final

from ingest.events import ANTE, DEAD_BLIND, STREET
from ingest.inference import Inference
from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, Hand
from poker.games import STUD_GAMES

USUAL_LIMIT: Final = Inference(
    "usual-limit", "the betting limit is not stated, so the game's usual one is assumed"
)
LIMIT_FROM_BETS: Final = Inference(
    "limit-from-bets",
    "the betting limit is not stated, so it is taken for pot limit unless a bet exceeds the pot",
    ("bet-wrong-size",),
)


def limit_from_bets(hand: Hand, big_blind: int) -> None:
    """Only Omaha is commonly played with either of two limits."""
    if hand.game.startswith("omaha"):
        hand.infer(LIMIT_FROM_BETS)
        hand.limit = NO_LIMIT if _exceeds_pot(hand, big_blind) else POT_LIMIT
    else:
        hand.infer(USUAL_LIMIT)
        hand.limit = FIXED_LIMIT if hand.game in STUD_GAMES else NO_LIMIT


def _exceeds_pot(hand: Hand, big_blind: int) -> bool:
    """By more than a big blind, since a short or missing blind may be counted in full."""
    pot = 0
    bets = [0] * len(hand.seats)
    for event in hand.events:
        if event.kind == STREET and event.name != "preflop":
            bets = [0] * len(bets)
        elif event.kind <= DEAD_BLIND:
            to_call = max(*bets, big_blind) - bets[event.player]
            if event.kind < ANTE and event.amount > pot + 2 * to_call + big_blind:
                return True
            pot += event.amount
            if event.kind not in (ANTE, DEAD_BLIND):
                bets[event.player] += event.amount
    return False
