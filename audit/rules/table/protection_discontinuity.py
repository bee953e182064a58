from audit import remedies
from audit.checks import Answer, Breach, CannotTell
from audit.engine import moments
from audit.engine.state import Table
from audit.rules import needs
from audit.rules.example import THIRD
from audit.rules.rule import EVERYONE, POT_GAMES, Rule
from audit.spanning.link import PROTECTIONS, Link
from audit.spanning.moments import HAND_BEGINS, Earlier
from audit.spanning.summary import why_unlinked
from ingest.model import UNSTATED, Hand

RULE = Rule(
    "protection-discontinuity",
    POT_GAMES,
    EVERYONE,
    summary="A player has fewer all-in protections than the hand before left him.",
    clause="A player who stays at the table keeps each protection until he uses it. The house "
    "may grant more.",
    why="A protection that is removed between hands lets the next time-out fold his hand, with "
    "nothing in that hand to show for it.",
    needs=(needs.PROTECTIONS,),
    spans_hands=True,
    remedy=remedies.REFUND,
)


@RULE.at(moments.SEATING)
def check_unlinked(table: Table, hand: Hand) -> Answer:
    reason = why_unlinked(hand, table.settings)
    return CannotTell(reason) if reason else None


@RULE.at(HAND_BEGINS)
def check(link: Link, earlier: Earlier) -> Answer:
    if not link.has(PROTECTIONS):
        return None
    if earlier.doubt:
        return CannotTell(earlier.doubt)
    before = earlier.links[0]
    if before.game != link.game or not before.has(PROTECTIONS):
        return CannotTell("the protections of the hand before are not known for this game")
    found: list[Breach] = []
    for name, had in before.protections.items():
        index = link.place_of(name)
        if index < 0 or (before.left and name in before.left):
            continue
        holds = link.protections.get(name)
        has, kept = 0 if holds is None else holds[0], had[1]
        if has < kept and link.opening[index] != UNSTATED:
            message = (
                f"{name} finished hand {before.hand_id} with {kept} "
                f"protection{'s' if kept > 1 else ''}, but starts this one with {has or 'none'}."
            )
            found.append(Breach(index, message, str(kept), str(has), line=link.lines[index]))
    return found or None


_FOLDS = THIRD + "ana bring_in 3; bo fold; cy fold; ana wins"
_USES_IT = THIRD + (
    """ana bring_in 3; bo timeout all_in; cy fold; ana return 3
    fourth; ana gets ^3c; bo gets ^Ah; fifth; ana gets ^5d; bo gets ^Jh
    sixth; ana gets ^6h; bo gets ^4s; seventh; ana gets Tc; bo gets 7s; showdown; bo wins"""
)

RULE.trips(
    "bo does not use his protection, and has none in the next hand.",
    _FOLDS,
    _FOLDS,
    protections=["bo"],
    last={"stacks": {"ana": 502, "bo": 499, "cy": 499}, "protections": []},
)
RULE.near_miss(
    "bo uses it.",
    _USES_IT,
    _FOLDS,
    protections=["bo"],
    last={"stacks": {"ana": 499, "bo": 502, "cy": 499}, "protections": []},
)
