"""The row of action buttons that a player faced, with the one that he pressed."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from audit.rules.wording import count_cards
from dashboards.replayer.amounts import IN_CHIPS, Amounts
from poker.games import STUD, ULTIMATE, Game
from replayer import Legal, Price, Step, Taken

_LABELS: Final = {
    "look": "Look",
    "fold": "Fold",
    "check": "Check",
    "call": "Call",
    "bring_in": "Bring in",
    "bet": "Bet",
    "complete": "Complete to",
    "raise": "Raise to",
    "discard": "Discard",
    "play": "Play",
    "timeout": "Timed out",
}
_ORDER: Final = list(_LABELS)
_SHOWN_AS_TOTALS: Final = ("complete", "raise")
_WITHOUT_AMOUNTS: Final = ("look", "fold", "check", "timeout")


class Button(NamedTuple):
    action: str
    label: str
    amount: str
    legal: bool
    pressed: bool = False


class Choice(NamedTuple):
    player: str  # empty between turns
    made: bool  # or still to be made
    due: str  # whose turn it really was, if not his
    buttons: tuple[Button, ...]
    price: Price | None
    may_act: tuple[str, ...] = ()  # who could be next


def choice_at(step: Step, game: Game, amounts: Amounts = IN_CHIPS) -> Choice:
    """The decision that this step made, or else the one that it waits for."""
    taken = step.taken
    if taken is None:
        bet = next((seat.bet for seat in step.seats if seat.player == step.to_act), 0)
        row = _row(step, game, _offered(step.legal, bet, None, amounts))
        return Choice(step.to_act, False, "", row, step.price, step.may_act)
    buttons = _offered(taken.choices, taken.bet_before, taken, amounts)
    if not any(button.pressed for button in buttons):
        done = Legal(taken.action, taken.amount, taken.amount)
        button = _button(done, taken.bet_before, amounts)
        buttons.append(button._replace(legal=taken.legal, pressed=True))
    due = "" if taken.choices or taken.legal else taken.due
    return Choice(taken.player, True, due, _row(step, game, buttons), taken.price)


def _offered(
    legal: Sequence[Legal], bet: int, taken: Taken | None, amounts: Amounts
) -> list[Button]:
    choices = [one for choice in legal for one in _singly(choice)]
    pressed = next(
        (c for c in choices if taken and c.action == taken.action and c.allows(taken.amount)), None
    )
    allowed = taken is not None and taken.legal  # a finding may rule out what was on offer
    return [
        _button(choice, bet, amounts)._replace(pressed=True, legal=allowed)
        if choice is pressed
        else _button(choice, bet, amounts)
        for choice in choices
    ]


def _singly(choice: Legal) -> list[Legal]:
    """Each number of cards to discard has its own button."""
    if choice.action != "discard" or choice.high is None:
        return [choice]
    return [Legal("discard", cards, cards) for cards in range(choice.low, choice.high + 1)]


def _row(step: Step, game: Game, buttons: list[Button]) -> tuple[Button, ...]:
    """Every action of the street has a button, so that the illegal ones can be seen disabled."""
    present = {button.action for button in buttons}
    if "complete" in present:
        present.add("bet")
    buttons += [
        Button(action, _LABELS[action].removesuffix(" to"), "", False)
        for action in _usual_actions(step, game)
        if action not in present
    ]
    return tuple(sorted(buttons, key=lambda button: _ORDER.index(button.action)))


def _usual_actions(step: Step, game: Game) -> tuple[str, ...]:
    if game.family == ULTIMATE:
        return ("fold", "check", "play")
    if step.street == "draw":
        return ("discard",)
    if game.family == STUD and step.street == game.streets[0].name:
        return ("fold", "check", "call", "bring_in", "complete", "raise")
    return ("fold", "check", "call", "bet", "raise")


def _button(choice: Legal, bet: int, amounts: Amounts) -> Button:
    label = "Stand pat" if choice == ("discard", 0, 0) else _LABELS[choice.action]
    return Button(choice.action, label, _amount(choice, bet, amounts), True)


def _amount(choice: Legal, bet: int, amounts: Amounts) -> str:
    action, low, high = choice
    if action in _WITHOUT_AMOUNTS:
        return ""
    if action == "discard":
        return count_cards(low) if low else ""
    base = bet if action in _SHOWN_AS_TOTALS else 0
    if high is None:
        return f"{amounts(base + low)} or more"
    return amounts(base + low) if low == high else f"{amounts(base + low)}–{amounts(base + high)}"
