"""One text's word on one player in one tournament. `warehouse.tournaments` merges them."""

from typing import Final, NamedTuple

# Where a result is stated. A hand gives what happened in it, and the others give totals.
IN_SUMMARY: Final = "summary"
IN_HAND: Final = "hand"
IN_HEADER: Final = "header"  # of a file of hands


class Result(NamedTuple):
    """None is a number that the text does not give. Money is in `currency`."""

    site: str
    tournament: str
    part: str = ""  # a match that has a price and prizes of its own, under the same number
    player: str = ""  # empty for an owner who is not named
    own: bool = False  # he is the one who saved the text
    source: str = IN_SUMMARY
    entry: str = ""  # tells a summary of one entry from those of his others
    name: str = ""
    started_at: int | None = None
    entrants: int | None = None
    currency: str = ""
    cost: int | None = None  # of one entry: buy-in, bounty and fee
    by_ticket: bool = False
    knockout: bool = False  # bounties are paid beside the prize
    entries: int = 0  # in a hand, 1 if his entry ended there
    rebuys: int = 0  # and add-ons
    rebuy_cost: int | None = 0  # of them all
    place: int | None = None
    prize: int | None = None
    bounties: int | None = None
    other_prize: str = ""  # a ticket, or an amount in another currency, as it is written
    other_value: int | None = None  # if that states it in `currency`
