"""Work on a block of hands that several tests need."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from integrity.hands import Hands

T = TypeVar("T")


def once(work: Callable[[Hands], T]) -> Callable[[Hands], T]:
    """Keep the result for as long as the hands are kept."""
    done: WeakKeyDictionary[Hands, T] = WeakKeyDictionary()

    @wraps(work)
    def remembered(hands: Hands) -> T:
        if hands not in done:
            done[hands] = work(hands)
        return done[hands]

    return remembered
