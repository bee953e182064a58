"""The moments at which the second pass shows the rules a hand's link, and the links before it.

A breach names a player by his place in `Link.names`.
"""

from collections import deque
from typing import Final

from audit.checks import Moment
from audit.spanning.link import Link


class Earlier:
    def __init__(self, links: deque[Link], doubt: str) -> None:
        self.links = links  # an unbroken run, newest first
        self.doubt = doubt  # why the newest may not be the hand before; empty if it is


STACKS: Final[Moment[Link, Earlier]] = Moment()
HAND_BEGINS: Final[Moment[Link, Earlier]] = Moment()  # the button, the pot and who bought in
