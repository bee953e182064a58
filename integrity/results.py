"""What an examination gives: leads, the state of each test, and figures to draw."""

from datetime import date
from typing import Literal, Self

from pydantic import Field

from warehouse.queries.records import Decision
from warehouse.queries.values import Money, Record, Status, Time

State = Literal["passed", "lead", "too-little-data", "not-possible"]


class Moved(Record):
    amount: Money
    currency: str
    meaning: str  # such as "lost by ana to bo"


class Point(Record):
    label: str
    value: float
    hands: int


class Picture(Record):
    """The suspect against the field, all by one measure. The field is a sample if it is large."""

    measure: str
    honest: float  # where honest play puts a point
    suspect: Point
    field: list[Point]


class Lead(Record):
    """A reason to look, never a verdict."""

    id: str  # made from the test, the site and the players, so more hands do not change it
    test: str
    site: str
    games: list[str]
    players: list[str]  # empty for the deck or the house
    hands: list[str]  # the ids of those that show it best
    message: str
    evidence: float  # honest play gives as much less than once in 10 to this power
    needed: float  # the same figure, from which there is a lead
    money: list[Moved]
    honest: str
    picture: Picture
    status: Status = "open"
    history: list[Decision] = Field(default=[], description="Its decisions, oldest first.")
    dismissed_at_evidence: float | None = Field(
        default=None, description="If it is open again, since its evidence has doubled from this."
    )


class TestState(Record):
    test: str
    site: str
    game: str
    status: State
    reason: str  # why there is no answer, or how large an effect would have been seen
    hands: int
    first_at: Time | None = None  # when the first of them began
    last_at: Time | None = None


class CardCount(Record):
    """How often a card was dealt, among those seen whatever the play."""

    site: str
    game: str
    card: str
    seen: int
    expected: float


class Return(Record):
    """What an Ultimate Hold'em bet has returned up to the end of a day, per ante or Trips stake."""

    site: str
    bet: str
    day: date
    plays: int
    actual: float
    expected: float
    low: float
    high: float


class Flow(Record):
    """What one player has lost to another, net, in big bets or big blinds."""

    site: str
    game: str
    loser: str
    winner: str
    hands: int
    units: float


class Examination(Record):
    leads: list[Lead] = Field(default=[])
    tests: list[TestState] = Field(default=[])
    cards: list[CardCount] = Field(default=[])
    returns: list[Return] = Field(default=[])
    flows: list[Flow] = Field(default=[])  # the largest
    as_of: str = ""  # it changes whenever the hands or the tests do
    current: bool = True  # if not, the tests are still at work on hands that have come since

    def open_leads(self) -> list[Lead]:
        return [lead for lead in self.leads if lead.status == "open"]

    def only(self, site: str | None, player: str | None) -> Self:
        """One site's part of it, with only one player's leads. None stands for all."""
        lists = {
            name: [one for one in getattr(self, name) if site in (None, one.site)]
            for name in ("leads", "tests", "cards", "returns", "flows")
        }
        lists["leads"] = [lead for lead in lists["leads"] if player in (None, *lead.players)]
        return self.model_copy(update=lists)
