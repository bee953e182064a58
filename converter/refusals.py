"""What a format cannot hold, by name."""

from collections.abc import Container
from typing import Final

from converter.cards import by_street
from ingest import events as ev
from ingest.model import AWARDS, BOMB_POT, UNSEEN_DRAWS, UNSTATED, Hand
from poker.games import GAMES

_EVENT_NAMES: Final = {
    ev.FORFEIT: "a hand that is given up outside any turn",
    ev.CARRY: "a pot that stays for the next hand",
    ev.HOUSE_MONEY: "house money in the pot",
    ev.CASH_OUT: "a cash-out",
    ev.SIDE_PAYMENT: "a payment outside the pot",
    ev.CANCEL: "a cancelled hand",
    ev.JACKPOT: "a jackpot payment",
    ev.PROMOTION: "a promotion's payment",
}


class CannotHold(ValueError):
    """Its text finishes the sentence "This format cannot hold ..."."""


def refuse_game(hand: Hand, games: Container[str]) -> CannotHold:
    """`games` are those that the format has, with some limit."""
    limit = f" with {hand.limit.replace('none', 'no')} limit" if hand.game in games else ""
    return CannotHold(GAMES[hand.game].title + limit)


def refuse_events(hand: Hand, held: Container[int]) -> None:
    """`held` are those that this format has, of the kinds of event that most lack."""
    for event in hand.events:
        if event.kind in _EVENT_NAMES and event.kind not in held:
            raise CannotHold(_EVENT_NAMES[event.kind])
    if hand.records & BOMB_POT:
        raise CannotHold("a bomb pot")


def refuse_early_forfeit(hand: Hand) -> None:
    if any(event.kind == ev.FORFEIT for event in by_street(hand.events)[0]):
        raise CannotHold("a hand that is given up before the deal")


def refuse_house_stakes(hand: Hand) -> None:
    if hand.kill:
        raise CannotHold("a kill pot")
    if hand.carried_in:
        raise CannotHold("a pot that stayed from the last hand")


def refuse_reruns(hand: Hand, boards: bool = True) -> None:
    if hand.run_hands:
        raise CannotHold("a draw that is run twice")
    if boards and any(event.run for event in hand.events):
        raise CannotHold("more than one board")


def require_money(hand: Hand) -> None:
    if any(seat.stack == UNSTATED for seat in hand.seats):
        raise CannotHold("a stack that is not known")
    if not hand.records & AWARDS:
        raise CannotHold("a hand whose payout is not recorded")


def require_time(hand: Hand) -> int:
    if hand.started_at is None:
        raise CannotHold("a hand with no time")
    return hand.started_at


def require_draws(hand: Hand) -> None:
    if hand.records & UNSEEN_DRAWS:
        raise CannotHold("a draw that is not recorded")


def refuse_protection(hand: Hand) -> None:
    if any(event.kind == ev.TIMEOUT and event.name == "all_in" for event in hand.events):
        raise CannotHold("an all-in protection")
