"""Facts about betting, read from the decisions that the replay traced."""

from audit.engine.trace import Decision
from audit.facts.record import (
    BLIND_JOIN,
    BLIND_OPEN,
    CHECK_RAISE_CHANCES,
    CHECK_RAISES,
    CONTINUATION,
    LATER_BETS,
    LATER_CALLS,
    LATER_FOLDS,
    LATER_ROUNDS,
    PFR,
    STEAL,
    STEAL_DEFENCE,
    THREE_BET,
    VPIP,
    SeatFacts,
)
from ingest.events import BET, BRING_IN, CALL, CHECK, FOLD, NOBODY, RAISE


def has_choice(decision: Decision) -> bool:
    """False for a bring-in that cannot be more, and for a check with nobody left to bet at."""
    return decision.can_raise or (decision.owed > 0 and not decision.forced)


def raises(decision: Decision) -> bool:
    return decision.kind == BET or decision.kind == RAISE


def _pays(decision: Decision) -> bool:
    return decision.kind == CALL or raises(decision)


def note_first_round(facts: list[SeatFacts], decisions: list[Decision]) -> None:
    for decision in decisions:
        if decision.round:
            return
        seat = facts[decision.player]
        raised = raises(decision)
        if raised or has_choice(decision):
            seat.note(VPIP, _pays(decision))
        if raised or decision.can_raise:
            seat.note(PFR, raised)
            if decision.bets == 2:
                seat.note(THREE_BET, raised)


def note_steal(
    facts: list[SeatFacts], decisions: list[Decision], stealers: list[int], defenders: list[int]
) -> None:
    """Follow round one for as long as nobody but one stealer has come in."""
    stolen = False
    for decision in decisions:
        if decision.round:
            return
        if decision.kind == BRING_IN:
            continue
        if stolen:
            if decision.player in defenders:
                facts[decision.player].note(STEAL_DEFENCE, _pays(decision))
        elif decision.player in stealers:
            stolen = raises(decision)
            facts[decision.player].note(STEAL, stolen)
            if stolen:
                continue
        if decision.kind != FOLD:
            return


def note_blind_round(facts: list[SeatFacts], decisions: list[Decision], first: int) -> None:
    """Blind draw. To look instead of opening is a choice too, though it takes no turn."""
    if first != NOBODY:
        facts[first].note(BLIND_OPEN | VPIP | PFR, False)
    opener = NOBODY
    for decision in decisions:
        if decision.round:
            return
        if opener == NOBODY and raises(decision):
            opener = decision.player
            if opener == first:
                facts[opener].note(BLIND_OPEN, True)
        elif opener != NOBODY and opener != decision.player:
            facts[decision.player].note(BLIND_JOIN, _pays(decision))


def note_later_rounds(facts: list[SeatFacts], decisions: list[Decision]) -> None:
    round_ = 0
    aggressor = previous_aggressor = NOBODY
    checked: list[int] = []  # in this round, and has not raised since
    offered: list[int] = []  # of those, who has had the chance
    for decision in decisions:
        if decision.round != round_:
            previous_aggressor = aggressor if decision.round == round_ + 1 else NOBODY
            round_, aggressor = decision.round, NOBODY
            checked.clear()
            offered.clear()
        player = decision.player
        raised = raises(decision)
        if raised:
            aggressor = player
        if round_ == 0:
            continue
        seat = facts[player]
        _tally_aggression(seat, decision)
        if not (raised or decision.can_raise):
            continue
        if decision.owed == 0:
            if player == previous_aggressor and round_ <= LATER_ROUNDS:
                seat.note(CONTINUATION << (round_ - 1), raised)
            if decision.kind == CHECK:
                checked.append(player)
        elif player in checked:
            if player not in offered:
                offered.append(player)
                seat.tally(CHECK_RAISE_CHANCES)
            if raised:
                checked.remove(player)
                seat.tally(CHECK_RAISES)


def _tally_aggression(seat: SeatFacts, decision: Decision) -> None:
    if decision.kind == CALL:
        seat.tally(LATER_CALLS)
    elif decision.kind == FOLD:
        seat.tally(LATER_FOLDS)
    elif raises(decision):
        seat.tally(LATER_BETS)
