"""A summary that does not account for every pot, or for the rake."""

from typing import Final

from ingest.events import AWARD, NOBODY, RAKE, RETURN
from ingest.inference import Inference
from ingest.model import AWARDS, RAKE_STATED
from ingest.readers.shared.builder import HandBuilder

UNLISTED_AWARDS: Final = Inference(
    "unlisted-awards",
    "the summary leaves out the award of some pots, so each is taken to go where the rules say",
    ("wrong-winner", "payout-wrong-amount", "pot-mismatch"),
)
SOLE_WINNER: Final = Inference(
    "sole-winner", "the summary gives its one winner only the last pot, and he is taken to win all"
)
UNPRINTED_RAKE: Final = Inference(
    "unprinted-rake",
    "the printed rake is not the whole hand's, so what the pots leave over is taken for it",
)


def settle_from_pots(builder: HandBuilder, pots: list[int], rake: int) -> None:
    """`pots` are net of rake, and `rake` is the last one printed."""
    hand = builder.hand
    stakes = sorted([0, 0, *[state.put_in for state in builder.states]])
    uncalled = stakes[-1] - stakes[-2]
    left = builder.total_put_in() - uncalled - sum(pots)
    short = [s for s in builder.states if not s.folded and 0 < s.put_in < stakes[-2]]
    side_pots = any([state.all_in for state in short])
    if side_pots and len(pots) > 1:
        _pay_sole_winner(builder, pots, stakes[-2])
    won = builder.total_won()
    if side_pots and (won < sum(pots) or (len(pots) == 1 and left > rake and won == pots[0])):
        hand.infer(UNLISTED_AWARDS)
        hand.events = [event for event in hand.events if event.kind != AWARD]
        hand.records &= ~(AWARDS | RAKE_STATED)
        builder.add(RAKE, NOBODY, max(left, 0) if len(pots) > 1 else rake)
    elif left > rake and not hand.tournament and _rake_is_partial(builder, pots, rake, uncalled):
        hand.infer(UNPRINTED_RAKE)
        builder.add(RAKE, NOBODY, left).inferred = UNPRINTED_RAKE.name
        hand.records &= ~RAKE_STATED
    else:
        builder.add(RAKE, NOBODY, rake)
        builder.state_pot((won if side_pots and len(pots) == 1 else sum(pots)) + rake)


def _pay_sole_winner(builder: HandBuilder, pots: list[int], matched: int) -> None:
    winners = [player for player, state in enumerate(builder.states) if state.won]
    state = builder.states[winners[0]]
    if len(winners) == 1 and state.won == pots[-1] and state.put_in >= matched:
        for pot in pots[:-1]:
            builder.award(winners[0], pot).inferred = builder.hand.infer(SOLE_WINNER)


def _rake_is_partial(builder: HandBuilder, pots: list[int], rake: int, uncalled: int) -> bool:
    """With several pot lines, and in the layout that prints no uncalled bet, when nobody calls."""
    return len(pots) > 1 or (not rake and uncalled > 0 and not builder.total_of(RETURN))
