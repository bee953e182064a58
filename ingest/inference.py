"""What a record leaves to be assumed, and what of it was not understood."""

from typing import NamedTuple


class Inference(NamedTuple):
    """A named step that fills a gap in a record. Whatever it makes carries its name."""

    name: str  # such as `unprinted-blinds`; users see it and filter on it
    reason: str  # a clause that says what was assumed, and why
    unchecks: tuple[str, ...] = ()  # the rules that could not fail because of it


class PassedOver(NamedTuple):
    """A line that was not understood, but that cannot carry an action, a card or chips in play."""

    line: int
    text: str
    undone: str  # the cross-check that this leaves undone; empty if there is none
