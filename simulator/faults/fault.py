"""What a fault is: one way of breaking one rule, at one stage of a hand."""

from collections.abc import Callable
from typing import Final

from audit.engine.state import Player
from ingest.events import Event
from simulator.dealer import Dealer

# The stages at which events are planned.
SEATS: Final = 0  # the buy-ins; the seats, button and carried pot can still be changed too
POSTS: Final = 1  # antes and blinds, or Ultimate Hold'em's stakes
DEAL: Final = 2
BLIND_OPENING: Final = 3
TURN: Final = 4
RETURN: Final = 5
DRAW: Final = 6
OUTCOME: Final = 7  # no events: whether blind draw's pot stays
CARRY: Final = 8
SHOWS: Final = 9
RAKE: Final = 10
AWARDS: Final = 11  # or Ultimate Hold'em's settlements
RECORD: Final = 12  # the whole hand again, for a second record of it
STAGES: Final = 13

# Changes the planned events and returns the seat index of the player whom the finding must name,
# or NOBODY if the rules name none. Where the hand gives no occasion it changes nothing: None.
Plant = Callable[[Dealer, list[Event]], int | None]


class Fault:
    def __init__(
        self, rule: str, stage: int, plant: Plant, what: str, in_text: bool = True
    ) -> None:
        self.rule = rule
        self.stage = stage
        self.plant = plant
        self.what = what  # as the answer key words it
        self.in_text = in_text  # a site's history, from one player's seat, shows it


def actor(dealer: Dealer) -> Player:
    return dealer.table.players[dealer.actor]


def of_kind(events: list[Event], kind: int) -> list[Event]:
    return [event for event in events if event.kind == kind]


def instead(planned: list[Event], event: Event) -> int:
    """Make this the only planned event, and name its player."""
    planned[:] = [event]
    return event.player
