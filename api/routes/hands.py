"""Hands: the search, one hand, and its replay."""

from typing import Annotated

from fastapi import APIRouter

from api.context import TheDatabase, TheScope
from api.filters import filtered
from api.odds import HandOdds, odds_in
from api.replay import Replay, replay_of
from warehouse.filters import HANDS, Filters
from warehouse.queries import hands
from warehouse.queries.hand import open_hand
from warehouse.queries.paging import Options, Page
from warehouse.queries.records import HandDetail, HandSummary
from warehouse.queries.sorting import Sorted
from warehouse.queries.totals import Totals, totals

router = APIRouter(tags=["hands"])


@router.get("/hands")
def list_hands(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Sorted], filtered(HANDS, Sorted)],
) -> Page[HandSummary]:
    """Find hands by place, time, player, cards, play, result or id."""
    with database.read() as connection:
        return hands.list_hands(connection, scope, *search)


@router.get("/hands/totals")
def get_totals(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Options], filtered(HANDS)],
) -> Totals:
    """The count, net and win rate of the whole list that these filters give."""
    with database.read() as connection:
        return totals(connection, scope, search[0])


@router.get("/hands/{site:name}/{hand_id:name}")
def get_hand(database: TheDatabase, scope: TheScope, site: str, hand_id: str) -> HandDetail:
    """One hand, with its seats, actions, findings, unchecked rules and original text."""
    with database.read() as connection:
        return open_hand(connection, scope, site, hand_id).detail


@router.get("/hands/{site:name}/{hand_id:name}/replay")
def get_replay(database: TheDatabase, scope: TheScope, site: str, hand_id: str) -> Replay:
    """The table after each event, under the rulebook that the hand was judged by."""
    with database.read() as connection:
        hand = open_hand(connection, scope, site, hand_id)
    return replay_of(hand)


@router.get("/hands/{site:name}/{hand_id:name}/odds")
def get_odds(database: TheDatabase, scope: TheScope, site: str, hand_id: str) -> HandOdds:
    """The price, equity, dead cards and outs at each decision, from what the token may see."""
    with database.read() as connection:
        hand = open_hand(connection, scope, site, hand_id)
    return odds_in(hand)
