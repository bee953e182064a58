"""What the second pass knows of one hand, and what it says about it."""

import json
from typing import Any, Final

from ingest.model import UNSTATED

SHORT_BUY_RULE: Final = "short-buy"
# The rules whose severities and remedies a link carries.
SPANNING_RULES: Final = (
    "stack-discontinuity", "button-not-moved", "carry-over-mismatch", SHORT_BUY_RULE,
    "protection-discontinuity", "ratholing", "buy-in-over-maximum",
)  # fmt: skip

MAX_REACH: Final = 300
JOIN_REACH: Final = 20  # hands that a newcomer may wait before he is dealt in

# Bits of Link.flags.
NUMBERED: Final = 1  # `order` is the hand's number at its table; otherwise its time
CANCELLED: Final = 2
RECORDS_BUY_INS: Final = 4
BUTTON_MOVES: Final = 8
ONE_SHORT_BUY: Final = 16
PROTECTIONS: Final = 32  # it holds them

_ENCODE: Final = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Link:
    """A summary of one hand that needs neither its text nor its rulebook to be judged.

    Its verdict depends on the links of the same `order`, and of the `reach` orders before it.
    """

    def __init__(self, table_key: str, order: int, hand_id: str, line: int) -> None:
        self.table_key = table_key
        self.order = order
        self.hand_id = hand_id
        self.line = line
        self.reach = 1
        self.flags = 0
        self.game = ""
        self.currency = ""
        self.button = UNSTATED
        self.carried_in = 0
        self.carried_out = 0
        self.minimum = 0  # buy-in; 0 when unknown
        # One item a seat in each; objects would cost more to store than the rest of the pass.
        self.names: list[str] = []
        self.seats: list[int] = []
        self.lines: list[int] = []
        self.opening: list[int] = []  # UNSTATED where it cannot be known
        self.closing: list[int] = []
        self.seated: list[int] = []  # the numbers of the seats that are not sitting out
        self.dealt: list[int] = []  # and of those that got cards
        self.buys: dict[str, list[int]] = {}  # by players without chips: amount, line, event
        self.joined: list[str] = []
        self.severities: dict[str, str] = {}
        self.remedies: dict[str, str] = {}
        self.winner = ""  # where a pot may be carried in: whoever alone won the main pot
        self.assumed: list[str] = []
        # A stored link may end here, and then has these as they stand.
        self.protections: dict[str, list[int]] = {}  # at the start and the end, if he has any
        self.started_at: int | None = None
        self.ratholing_period = 0  # seconds
        self.maximum = 0  # buy-in; 0 when unknown
        self.left: dict[str, int] = {}  # what each player who is said to have left took with him
        self.bought: dict[str, int] = {}  # each player's buy-ins, added up

    def has(self, flag: int) -> bool:
        return self.flags & flag != 0

    def place_of(self, name: str) -> int:
        """In `names`, or -1. Compiled, this is several times quicker than `in` and `index`."""
        for place, seated in enumerate(self.names):
            if seated == name:
                return place
        return -1

    def ends_like(self, other: "Link") -> bool:
        """Whether the hands after two records of one hand may rely on either."""
        return (
            self.names == other.names
            and self.seats == other.seats
            and self.opening == other.opening
            and self.closing == other.closing
            and self.carried_out == other.carried_out
            and self.button == other.button
            and self.flags == other.flags
            and self.protections == other.protections
            and self.left == other.left
        )

    def dumps(self) -> str:
        return _ENCODE(self.values())

    @staticmethod
    def loads(text: str) -> "Link":
        return Link.of(json.loads(text))

    def values(self) -> list[Any]:
        return [
            self.table_key, self.order, self.hand_id, self.line, self.reach, self.flags,
            self.game, self.currency, self.button, self.carried_in, self.carried_out, self.minimum,
            self.names, self.seats, self.lines, self.opening, self.closing, self.seated,
            self.dealt, self.buys, self.joined, self.severities, self.assumed,
            self.protections, self.started_at, self.ratholing_period, self.maximum, self.left,
            self.bought, self.remedies, self.winner,
        ]  # fmt: skip

    @staticmethod
    def of(values: list[Any]) -> "Link":
        link = Link(values[0], values[1], values[2], values[3])
        (
            link.reach, link.flags,
            link.game, link.currency, link.button, link.carried_in, link.carried_out, link.minimum,
            link.names, link.seats, link.lines, link.opening, link.closing, link.seated,
            link.dealt, link.buys, link.joined, link.severities, link.assumed,
        ) = values[4:23]  # fmt: skip
        if len(values) > 23:
            (
                link.protections, link.started_at, link.ratholing_period, link.maximum, link.left,
                link.bought, link.remedies, link.winner,
            ) = values[23:]  # fmt: skip
        return link
