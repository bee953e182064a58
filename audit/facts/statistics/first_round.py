"""How a player comes into the pot."""

from typing import Final

from audit.facts.positions import dealt_in_before, small_blind
from audit.facts.record import BUTTON, CUTOFF, IN_SMALL_BLIND, SeatFacts
from audit.facts.statistic import BY_DOOR_CARD, BY_POSITION, Once, Play, Statistic, has_pot
from ingest.events import BRING_IN, CALL, FOLD, NOBODY
from poker.games import STUD, Game

VPIP: Final = Once(2)
PFR: Final = Once(3)
THREE_BET: Final = Once(4)
STEAL: Final = Once(5)
STEAL_DEFENCE: Final = Once(6)
BLIND_OPEN: Final = Once(14)
BLIND_JOIN: Final = Once(15)
LIMP: Final = Once(24)
FOUR_BET: Final = Once(25)
FOLD_TO_THREE_BET: Final = Once(26)


def _has_forced_opening(game: Game) -> bool:
    return has_pot(game) and not game.blind_round


def _has_blind_round(game: Game) -> bool:
    return game.blind_round


def _entries(seats: list[SeatFacts], play: Play) -> None:
    raiser = NOBODY  # who made the second bet
    for decision in play.first_round:
        seat = seats[decision.player]
        raised = decision.raises()
        if raised or decision.has_choice():
            VPIP.note(seat, decision.pays())
        if raised or decision.can_raise:
            PFR.note(seat, raised)
            if decision.bets == 2:
                THREE_BET.note(seat, raised)
            elif decision.bets == 3:
                FOUR_BET.note(seat, raised)
        if decision.bets == 1 and raised:
            raiser = decision.player
        elif decision.bets == 3 and decision.player == raiser:
            FOLD_TO_THREE_BET.note(seat, decision.kind == FOLD)


def _limps(seats: list[SeatFacts], play: Play) -> None:
    for decision in play.first_round:
        if decision.owed and not decision.forced:
            LIMP.note(seats[decision.player], decision.kind == CALL)
        if decision.raises():
            return


def _steals(seats: list[SeatFacts], play: Play) -> None:
    """Follow round one for as long as nobody but one stealer has come in."""
    stealers, defenders = _stealers_and_defenders(seats, play)
    stolen = False
    for decision in play.first_round:
        if decision.kind == BRING_IN:
            continue
        if stolen:
            if decision.player in defenders:
                STEAL_DEFENCE.note(seats[decision.player], decision.pays())
        elif decision.player in stealers:
            stolen = decision.raises()
            STEAL.note(seats[decision.player], stolen)
            if stolen:
                continue
        if decision.kind != FOLD:
            return


def _stealers_and_defenders(seats: list[SeatFacts], play: Play) -> tuple[list[int], list[int]]:
    table = play.table
    if table.game.family != STUD:
        late = [
            index
            for index, seat in enumerate(seats)
            if seat.position in (CUTOFF, BUTTON, IN_SMALL_BLIND)
        ]
        return late, [small_blind(table), table.last_blind]
    if not (play.first_round and play.first_round[0].forced):
        return [], []
    poster = play.first_round[0].player
    return dealt_in_before(table, poster)[:-1][:3], [poster]


def _blind_round(seats: list[SeatFacts], play: Play) -> None:
    """To look instead of opening is a choice too, though it takes no turn."""
    first = play.table.blind_opener
    if first != NOBODY:
        for rate in (BLIND_OPEN, VPIP, PFR):
            rate.note(seats[first], False)
    opener = NOBODY
    for decision in play.first_round:
        if opener == NOBODY and decision.raises():
            opener = decision.player
            if opener == first:
                BLIND_OPEN.note(seats[opener], True)
        elif opener != NOBODY and opener != decision.player:
            BLIND_JOIN.note(seats[decision.player], decision.pays())


STATISTICS: Final = [
    Statistic("vpip", "VPIP", "Called, bet or raised in the first round, given the choice",
              VPIP, _entries, heading="VPIP", by=(BY_POSITION, BY_DOOR_CARD)),
    Statistic("pfr", "PFR", "Bet or raised in the first round, when able to",
              PFR, _entries, heading="PFR", by=(BY_POSITION,)),
    Statistic("three_bet", "Three-bet", "Made the first round's third bet, facing the second",
              THREE_BET, _entries, heading="3-bet", by=(BY_POSITION,)),
    Statistic("four_bet", "Four-bet", "Made the first round's fourth bet, facing the third",
              FOUR_BET, _entries),
    Statistic("fold_to_three_bet", "Fold to three-bet", "Raised, and folded to the third bet",
              FOLD_TO_THREE_BET, _entries),
    Statistic("limp", "Limp", "Called the blind or bring-in, when nobody had raised",
              LIMP, _limps, _has_forced_opening, by=(BY_POSITION, BY_DOOR_CARD)),
    Statistic("steal", "Steal", "Raised when it was folded round to a late seat",
              STEAL, _steals, _has_forced_opening, heading="Steal", by=(BY_POSITION, BY_DOOR_CARD)),
    Statistic("steal_defence", "Steal defence", "Called or raised a steal, as blind or bring-in",
              STEAL_DEFENCE, _steals, _has_forced_opening, by=(BY_POSITION, BY_DOOR_CARD)),
    Statistic("blind_open", "Blind open", "Opened the blind round, as first player",
              BLIND_OPEN, _blind_round, _has_blind_round, heading="Blind open"),
    Statistic("blind_join", "Blind join", "Called or raised another's blind opening",
              BLIND_JOIN, _blind_round, _has_blind_round, heading="Blind join"),
]  # fmt: skip
