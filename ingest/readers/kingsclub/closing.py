"""KingsClub prints no pot and no uncalled bet, but gives every closing stack to check against."""

from ingest.events import ANTE, DEAD_BLIND, RAKE
from ingest.inferences.award_from_stacks import award_from_stack
from ingest.inferences.blind_from_stacks import blind_from_stack
from ingest.money import money_text
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.text_reader import Truncated

Closings = dict[int, tuple[int, int]]  # each player's closing stack, and its line


def settle(builder: HandBuilder, closings: Closings, shared: bool, main_pot_awarded: bool) -> None:
    """`shared`: the last award was worded as a part of the winnings, so others may follow."""
    if not builder.total_won():
        raise Truncated("the hand stops before the pot is awarded")
    stakes = _matched_stakes(builder)
    # What each player must have been awarded, beyond what is printed, to close as he did.
    gaps: dict[int, int] = {}
    for player, (stack, _) in closings.items():
        state = builder.states[player]
        gaps[player] = stack - state.seat.stack + stakes[player] - state.won
    rake = sum([event.amount for event in builder.hand.events if event.kind == RAKE])
    paid = builder.total_won() + rake
    unpaid = {player: gap for player, gap in gaps.items() if gap > 0}
    # An award that is printed too big must not hide a side pot that is not printed at all.
    excess = sum([-gap for player, gap in gaps.items() if gap < 0 and builder.states[player].won])
    if unpaid and sum(unpaid.values()) - excess == sum(gaps.values()) == sum(stakes) - paid:
        owed = [builder.states[player] for player in unpaid]
        more_to_come = not main_pot_awarded or not all([s.won for s in owed])
        if paid - excess == _main_pot(builder, stakes):
            for player, gap in unpaid.items():
                award_from_stack(builder, player, gap, closings[player][1])
                del gaps[player]
            paid += sum(unpaid.values())
        elif shared and more_to_come and not excess and not any([s.folded for s in owed]):
            raise Truncated("the awards stop short of what the closing stacks show")
    overpaid = sum(gaps.values()) == sum(stakes) - paid < 0
    for player, gap in gaps.items():
        stack, line = closings[player]
        if gap and not (overpaid and blind_from_stack(builder, player, -gap, line)):
            builder.line = line
            builder.contradict(
                f"{builder.hand.seats[player].name} closes with {money_text(stack)}, "
                f"but the play leaves {money_text(stack - gap)}"
            )


def _matched_stakes(builder: HandBuilder) -> list[int]:
    """What each player put in, less a bet that nobody called."""
    stakes = [state.put_in for state in builder.states]
    live = list(stakes)
    one_for_all = len([event for event in builder.hand.events if event.kind == ANTE]) == 1
    for event in builder.hand.events:
        if event.kind == DEAD_BLIND or (event.kind == ANTE and one_for_all):
            live[event.player] -= event.amount
    second, top = sorted([0, *live])[-2:]
    stakes[live.index(top)] -= top - second
    return stakes


def _main_pot(builder: HandBuilder, stakes: list[int]) -> int:
    short = [s.put_in for s in builder.states if s.all_in and not s.folded]
    level = min(short) if short else max(stakes)
    return sum([min(stake, level) for stake in stakes])
