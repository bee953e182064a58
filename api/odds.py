"""The numbers at each decision of a hand, as the API gives them."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from api.replay import Chips, Price, Shown
from ingest.cards import card_text
from replayer.odds import odds_of
from warehouse.queries.hand import OpenHand
from warehouse.queries.values import Record, Stated


def _named(card: Any) -> Any:
    return card_text(card) if isinstance(card, int) else card


Cards = list[Annotated[str, BeforeValidator(_named)]]


class Chance(Shown):
    """Fractions from 0 to 1."""

    equity: float = Field(description="The part of the pot that the hand wins on average.")
    high: float = Field(description="The part won as the best hand, or as the best high.")
    low: float = Field(description="The rest: won in a split game's low or badugi half.")
    scoop: float = Field(description="How often it wins the whole pot alone.")


class PotEquity(Shown):
    amount: Chips = Field(description="0 in `among_known`, and against the house.")
    shares: dict[str, Chance] = Field(description="For each player who can win it.")


class Equity(Shown):
    """If everyone who is still in stays to the showdown."""

    share: Chance = Field(description="His own, over the pots below, weighted by their sizes.")
    pots: list[PotEquity] = Field(description="Those that he could win, the main pot first.")
    cards: dict[str, Cards] = Field(description="What each contender held at this decision.")
    run_outs: int = Field(description="How many were counted.")
    margin: float = Field(description="0 if all were; else the seeded sample's 95% margin.")
    by_order: list[str] = Field(
        description="Stud players whose first down-cards are taken from the order of their show."
    )


class Outs(Shown):
    makes: str = Field(description="Such as `a flush`, `a seven low` or `the best hand`.")
    live: Cards
    dead: Cards = Field(description="They would have done, but are out of the deck.")


class DecisionOdds(Shown):
    step: int = Field(description="The step of the replay that makes the decision.")
    player: str
    price: Price | None
    equity: Equity | None
    unknown: Stated = Field(description="Why there is no equity.")
    among_known: Equity | None = Field(
        description="In place of `equity`: as if those whose cards are unknown had folded."
    )
    dead: Cards = Field(description="What the table saw of the hands that have folded.")
    outs: list[Outs] = Field(description="Next cards that improve him, as he could count them.")
    leads: list[Outs] = Field(description="Next cards that would beat or tie the known hands.")


class HandOdds(Record):
    site: str
    hand_id: str
    decisions: list[DecisionOdds]


def odds_in(hand: OpenHand) -> HandOdds:
    decisions = odds_of(*hand.read(), hand.steps())
    return HandOdds.model_validate(dict(hand.detail) | {"decisions": decisions})
