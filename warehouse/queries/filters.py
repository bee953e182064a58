"""What a list can be narrowed by. Each filter validates a query string as it comes."""

import re
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Annotated, Any, Final, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from audit.games import GAMES
from audit.rulebooks.values import nearest
from audit.rules.catalogue import RULES
from ingest.cards import card_text, parse_card
from warehouse.queries.errors import BadFilter
from warehouse.queries.scope import Where
from warehouse.queries.values import HandVerdict, Severity, Status
from warehouse.stats.filters import parse_moment

DEFAULT_LIMIT: Final = 100
MAX_LIMIT: Final = 1000
MOST_CARDS: Final = 7

_CARD: Final = re.compile(r"(10|[2-9tjqka])([cdhs]?)", re.IGNORECASE | re.ASCII)


def _one_of(known: Collection[str], kind: str) -> Callable[[str], str]:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"there is no such {kind}; did you mean {nearest(name, known)}?")
        return name

    return check


def _start(value: object) -> datetime:
    return parse_moment(str(value))


def _end(value: object) -> datetime:
    return parse_moment(str(value), end=True)


def _cards(text: str) -> str:
    packed = "".join(text.replace(",", " ").split())
    found = _CARD.findall(packed)
    if not 0 < len(found) <= MOST_CARDS or _CARD.sub("", packed):
        raise ValueError(f"write up to {MOST_CARDS} cards or ranks, such as As Kd or QQ")
    cards = [(parse_card(rank + (suit or "c")), suit) for rank, suit in found]
    return " ".join(card_text(card)[: 2 if suit else 1] for card, suit in cards)


RuleId = Annotated[str, AfterValidator(_one_of(RULES, "rule")), Field(examples=["out-of-turn"])]
GameName = Annotated[str, AfterValidator(_one_of(GAMES, "game")), Field(examples=["stud"])]
Start = Annotated[datetime, BeforeValidator(_start)]
End = Annotated[datetime, BeforeValidator(_end)]
CardsHeld = Annotated[str, AfterValidator(_cards)]


class Filter(BaseModel):
    model_config = ConfigDict(frozen=True, validate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, given: Any) -> Any:
        """A form sends its empty boxes too."""
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value != ""}
        return given


class Paging(Filter):
    limit: int = Field(
        default=DEFAULT_LIMIT, ge=1, le=MAX_LIMIT, description="The most items to give."
    )
    cursor: str | None = Field(default=None, description="The `next` of the page before.")


class Ordered(Paging):
    order: Literal["newest", "oldest"] = Field(default="newest", description="By order of import.")


class PlayFilter(Filter):
    """Where and when."""

    site: str | None = None
    game: GameName | None = None
    table: str | None = None
    stake: str | None = Field(
        default=None, description="A hand's `stakes` label, such as 0.25/0.50."
    )
    currency: str | None = None
    since: Start | None = Field(
        default=None,
        validation_alias="from",
        description="The first date or time, UTC unless stated.",
    )
    until: End | None = Field(
        default=None,
        validation_alias="to",
        description="The last date, or the time to stop before.",
    )

    def play(self) -> Where:
        """For any view that repeats the hand's own columns."""
        return self.place() & self.period("started_at")

    def set_aside(self) -> Where:
        """The stakes and currency of what could not be read are not known, and do not narrow it."""
        return self.model_copy(update={"stake": None, "currency": None}).play()

    def place(self) -> Where:
        return Where().equal(
            site=self.site,
            game=self.game,
            table_name=self.table,
            stakes=self.stake,
            currency=self.currency,
        )

    def check_period(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise BadFilter("to", "it is earlier than `from`")

    def period(self, column: str) -> Where:
        self.check_period()
        where = Where()
        if self.since:
            where.add(f"{column} >= ?", self.since)
        if self.until:
            where.add(f"{column} < ?", self.until)
        return where


class FindingFilter(PlayFilter):
    rule: RuleId | None = None
    severity: Severity | None = None
    status: Status | Literal["not-dismissed"] | None = None
    player: str | None = Field(default=None, description="The player whom the finding names.")
    touching: str | None = Field(
        default=None, description="A player whose money it touched: named, underpaid or overpaid."
    )
    hand_id: str | None = None


class FindingSearch(Ordered, FindingFilter):
    pass


class HandSearch(Ordered, PlayFilter):
    hand_id: str | None = None
    verdict: HandVerdict | None = None
    unchecked: RuleId | Literal["any"] | None = Field(
        default=None, description="A rule that could not be checked, or `any`."
    )
    player: str | None = Field(default=None, description="A player who sat in the hand.")
    cards: CardsHeld | None = Field(
        default=None,
        description="Cards or ranks that `player`, or else anyone, held: `As Kd`, `QQ`.",
    )
    result: Literal["won", "lost"] | None = Field(
        default=None,
        description="For `player`, or else whoever held `cards`, or else the file's hero.",
    )


class StatsSearch(Paging, PlayFilter):
    player: str | None = None


class PlayerSearch(Paging):
    site: str | None = None
    search: str | None = Field(default=None, description="Any part of a name, in any letter case.")


class SetAsideSearch(Ordered, PlayFilter):
    run_id: int | None = Field(default=None, ge=0, lt=2**31)
    verdict: Literal["truncated", "unsupported", "unreadable", "blocked", "conflicting"] | None = (
        None
    )
    resolved: bool | None = Field(
        default=None, description="Whether another text has given the hand."
    )
