from audit import remedies
from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.rules.example import ALL_CHECK, PREDRAW
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.spanning.link import (
    Link,
)
from audit.spanning.moments import HAND_BEGINS, Earlier
from audit.spanning.summary import why_unlinked
from ingest.events import NOBODY
from ingest.model import Hand
from ingest.money import money_text
from poker.games import GAMES

RULE = Rule(
    "carry-over-mismatch",
    POT_GAMES,
    EVERYONE,
    summary="The pot brought into a hand is not the pot that the last hand left.",
    clause="A pot that stays on the table is brought into the next hand whole, and nothing else "
    "is.",
    why="A carried pot is the players' money, held by the house between hands.",
    spans_hands=True,
    remedy=remedies.RECOMPUTED,
)


@RULE.at(moments.SEATING)
def check_unlinked(table: Table, hand: Hand) -> Answer:
    if not _may_carry(hand.game, hand.carried_in):
        return None
    reason = why_unlinked(hand, table.settings)
    return CannotTell(reason) if reason else None


@RULE.at(HAND_BEGINS)
def check(link: Link, earlier: Earlier) -> Answer:
    if earlier.doubt:
        return CannotTell(earlier.doubt) if _may_carry(link.game, link.carried_in) else None
    before = earlier.links[0]
    brought, left = link.carried_in, before.carried_out
    if brought == left:
        return None
    message = (
        f"Hand {before.hand_id} left {money_text(left) if left else 'nothing'} in the pot, "
        f"but this hand starts with {money_text(brought) if brought else 'nothing'} in it."
    )
    return Breach(
        NOBODY, message, money_text(left), money_text(brought), left - brought,
        owed=((link.winner, left - brought),),
        doubt="" if link.winner else "no one player won the pot that the carry joined",
    )  # fmt: skip


def _may_carry(game: str, carried_in: int) -> bool:
    return carried_in > 0 or GAMES[game].blind_round


_DRAW = PREDRAW + "draw; ana discard; bo discard;"
_HANDS = (_DRAW + ALL_CHECK, _DRAW + "postdraw; ana bet 1; bo fold; ana wins")
_TABLE = {"game": "blind-draw", "stacks": {"ana": 500, "bo": 500}}
_NEXT = {"stacks": {"ana": 499, "bo": 499}}

RULE.trips(
    "One hand leaves 2 in the pot, and the next starts with 1.",
    *_HANDS,
    last=_NEXT | {"carried_in": 1},
    **_TABLE,
)
RULE.near_miss("It starts with 2.", *_HANDS, last=_NEXT | {"carried_in": 2}, **_TABLE)
