"""What one hand must take over from the hand before: stacks, the button and a carried pot."""

from typing import Final

from audit.result import ERROR, WARNING
from audit.spanning.link import (
    BUTTON_MOVES,
    BUTTON_RULE,
    CANCELLED,
    CARRY_RULE,
    RECORDS_BUY_INS,
    STACK_RULE,
    Judgement,
    Link,
)
from ingest.model import UNSTATED
from ingest.money import money_text

BLIND_DRAW: Final = "blind-draw"


def continuity_rules(game: str, button_moves: bool, button: int, carried_in: int) -> list[str]:
    """The rules that go unchecked when the hand before is not known."""
    rules = [STACK_RULE]
    if button_moves and button != UNSTATED:
        rules.append(BUTTON_RULE)
    if game == BLIND_DRAW or carried_in:
        rules.append(CARRY_RULE)
    return rules


def check_stacks(judgement: Judgement, before: Link) -> None:
    link = judgement.link
    for index, name in enumerate(link.names):
        if name not in before.names:
            continue
        earlier = before.names.index(name)
        stack, left = link.opening[index], before.closing[earlier]
        # A closing stack below zero comes of a bet over the stack, which was reported there.
        if stack == UNSTATED or left < 0:
            judgement.cannot_check(STACK_RULE, "a stack in this hand or the last is not known")
        elif stack != left and not (before.has(CANCELLED) and stack == before.opening[earlier]):
            _judge_change(judgement, before, index, left)


def _judge_change(judgement: Judgement, before: Link, index: int, left: int) -> None:
    link = judgement.link
    name, stack = link.names[index], link.opening[index]
    recorded = link.has(RECORDS_BUY_INS) and before.has(RECORDS_BUY_INS)
    if stack > left and not recorded:
        judgement.cannot_check(STACK_RULE, "a stack rose, in a log that does not record buy-ins")
        return
    judgement.report(
        STACK_RULE,
        ERROR if recorded else WARNING,
        f"{name} starts with {money_text(stack)}, "
        f"but finished hand {before.hand_id} with {money_text(left)}.",
        expected=money_text(left),
        actual=money_text(stack),
        amount=left - stack,
        player=name,
        line=link.lines[index],
        owed=((name, left - stack),) if recorded else (),
    )


def check_carry(judgement: Judgement, before: Link) -> None:
    brought, left = judgement.link.carried_in, before.carried_out
    if brought != left:
        judgement.report(
            CARRY_RULE,
            ERROR,
            f"Hand {before.hand_id} left {money_text(left) if left else 'nothing'} in the pot, "
            f"but this hand starts with {money_text(brought) if brought else 'nothing'} in it.",
            expected=money_text(left),
            actual=money_text(brought),
            amount=left - brought,
        )


def check_button(judgement: Judgement, before: Link) -> None:
    link = judgement.link
    if not link.has(BUTTON_MOVES) or link.button == UNSTATED:
        return
    if before.button == UNSTATED or before.game != link.game:
        judgement.cannot_check(BUTTON_RULE, "the hand before had no button in this game")
        return
    # Whether a seat that is not sitting out, yet gets no cards, takes the button is not settled.
    due = [_next_seat(seats, before.button) for seats in (link.dealt, link.seated) if seats]
    if link.button in due or (before.has(CANCELLED) and link.button == before.button):
        return
    if link.has(CANCELLED) or not due:
        judgement.cannot_check(BUTTON_RULE, "the hand was not dealt out")
    elif link.game == BLIND_DRAW or _same_line_up(before, link):
        _report_button(judgement, before.button, due[0])
    else:
        judgement.cannot_check(BUTTON_RULE, "the players changed since the hand before")


def _next_seat(seats: list[int], after: int) -> int:
    later = [seat for seat in seats if seat > after]
    return min(later or seats)


def _same_line_up(before: Link, link: Link) -> bool:
    return before.dealt == link.dealt and _playing(before) == _playing(link)


def _playing(link: Link) -> list[tuple[int, str]]:
    return [(seat, link.names[link.seats.index(seat)]) for seat in link.seated]


def _report_button(judgement: Judgement, last: int, due: int) -> None:
    link = judgement.link
    holder = link.names[link.seats.index(due)]
    went = (
        f"stayed at seat {last}"
        if link.button == last
        else f"went from seat {last} to seat {link.button}"
    )
    judgement.report(
        BUTTON_RULE,
        ERROR,
        f"The button {went}, but should have passed to {holder} in seat {due}.",
        expected=f"seat {due} ({holder})",
        actual=f"seat {link.button}",
        setting="button_moves",
    )
