"""One hand, step by step."""

from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Query, Response

from dashboards.pages.hands import Switch, beside
from dashboards.rendering import link
from dashboards.replayer.amounts import IN_CHIPS, Amounts, in_big_blinds
from dashboards.replayer.odds import beside_choices
from dashboards.replayer.source import sentence_rows, source_rows
from dashboards.replayer.table import draw
from dashboards.visit import Context, TheVisit, Visit
from ingest.cards import cards_text
from poker.games import GAMES, STUD
from replayer import Step, step_of
from replayer.odds import odds_of
from warehouse import notes
from warehouse.database import Connection
from warehouse.queries.browsing import neighbour
from warehouse.queries.errors import NotReplayable
from warehouse.queries.hand import OpenHand, open_hand
from warehouse.queries.records import HandDetail
from warehouse.queries.scope import Scope

router = APIRouter()

HandId = Annotated[str, Query(alias="id")]
ListQuery = Annotated[str, Query(alias="list")]  # of the list of hands that he came from


@router.get("/hand")
def replayer_page(
    visit: TheVisit,
    site: str,
    hand_id: HandId,
    step: Annotated[int | None, Query(ge=0)] = None,
    finding: str = "",
    came_from: ListQuery = "",
    hide_result: Switch = "",
    big_blinds: Switch = "",
) -> Response:
    with visit.read() as connection:
        opened = open_hand(connection, visit.scope, site, hand_id)
        earlier, later = _neighbours(visit, connection, opened.detail, came_from)
        written = _notes(visit, connection, opened.detail)
    unit = _unit(opened)
    amounts = unit if unit and big_blinds else IN_CHIPS
    return visit.page(
        "replayer/review.html",
        earlier=earlier,
        later=later,
        came_from=came_from,
        hide_result=hide_result,
        unit=unit,
        **written,
        **replay_context(opened, visit.scope, step, finding, amounts, came_from),
    )


@router.get("/hand/odds")
def odds_panel(
    visit: TheVisit, site: str, hand_id: HandId, came_from: ListQuery = "", big_blinds: Switch = ""
) -> Response:
    """The page fetches this once it is drawn, since counting run-outs can take a second."""
    with visit.read() as connection:
        opened = open_hand(connection, visit.scope, site, hand_id)
    steps, unit = opened.steps(), _unit(opened)
    return visit.page(
        "replayer/odds.html",
        decisions=beside_choices(odds_of(*opened.read(), steps), steps),
        game=GAMES[opened.detail.game],
        reviewed=_reviewed(opened.detail, visit.scope, came_from),
        amounts=unit if unit and big_blinds else IN_CHIPS,
        cards_text=cards_text,
    )


def replay_context(
    opened: OpenHand,
    scope: Scope,
    step: int | None = None,
    finding: str = "",
    amounts: Amounts = IN_CHIPS,
    came_from: str = "",
) -> Context:
    """It opens on the step asked for, else on the finding's, else where the list points."""
    hand = opened.detail
    try:
        steps, trouble = opened.steps(amounts.in_sentence), ""
    except NotReplayable as error:
        steps, trouble = [], str(error)
    places = {f.finding_id: step_of(steps, f.event, f.line) for f in hand.findings if steps}
    reviewed = _reviewed(hand, scope, came_from)
    if step is None:
        step = places.get(finding, _opening(steps, reviewed, came_from))
    return dict(
        hand=hand,
        steps=steps,
        trouble=trouble,
        at=min(step, len(steps) - 1),
        places=places,
        amounts=amounts,
        reviewed=reviewed,
        drawing=draw(steps, hand.game, reviewed, amounts) if steps else None,
        has_up_cards=bool(steps) and GAMES[hand.game].family == STUD,
        stakes_inferred=opened.reading and opened.reading.hand.stakes.inferred,
        reasons={inference.name: inference.reason for inference in hand.inferences},
        passed_over={str(one.line) for one in hand.passed_over if one.text is not None},
        source=source_rows(hand.text, hand.line, steps) if hand.text else sentence_rows(steps),
    )


def _opening(steps: list[Step], player: str, came_from: str) -> int:
    """In a list of one kind of spot, at his last choice. Otherwise once the cards are dealt."""
    if "spot" in dict(parse_qsl(came_from)):
        for step in reversed(steps):
            if step.taken and step.taken.player == player and step.taken.price:
                return step.number
    return next((step.number for step in steps if step.may_act), 0)


def _unit(opened: OpenHand) -> Amounts | None:
    return in_big_blinds(opened.reading.hand) if opened.reading else None


def _reviewed(hand: HandDetail, scope: Scope, came_from: str) -> str:
    """Whose play is being looked at: a token's player, the list's, or the hero."""
    wanted = (scope.player, dict(parse_qsl(came_from)).get("player"), hand.hero)
    seated = [seat.player for seat in hand.seats]
    return next((name for name in wanted if name and name in seated), "")


def _neighbours(
    visit: Visit, connection: Connection, hand: HandDetail, came_from: str
) -> tuple[str | None, str | None]:
    """The addresses of the hands on either side: in the list, or else at the table."""
    if came_from:
        return beside(visit, connection, came_from, hand.hand_key)
    ids = [neighbour(connection, visit.scope, hand, order) for order in ("newest", "oldest")]
    earlier, later = [one and link("/hand", site=hand.site, id=one) for one in ids]
    return earlier, later


def _notes(visit: Visit, connection: Connection, hand: HandDetail) -> Context:
    author, this = visit.viewer.author, (hand.site, hand.hand_id)
    own = visit.scope.player or hand.hero
    others = [seat for seat in hand.seats if seat.is_person and seat.player != own]
    on_others = notes.on_players(connection, author, [(hand.site, s.player) for s in others])
    return {
        "hand_note": notes.on_hands(connection, author, [this])[this],
        "seat_notes": {seat.seat: on_others[hand.site, seat.player] for seat in others},
        "tags": notes.count_tags(connection, author),
    }
