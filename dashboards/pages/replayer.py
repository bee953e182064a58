"""One hand, step by step."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from dashboards.replayer.source import sentence_rows, source_rows
from dashboards.replayer.table import draw
from dashboards.visit import Context, TheVisit
from poker.games import GAMES, STUD
from replayer import Step, step_of
from warehouse.queries.browsing import neighbour
from warehouse.queries.errors import NotReplayable
from warehouse.queries.hand import OpenHand, open_hand
from warehouse.queries.scope import Scope

router = APIRouter()


@router.get("/hand")
def replayer_page(
    visit: TheVisit,
    site: str,
    hand_id: Annotated[str, Query(alias="id")],
    step: Annotated[int | None, Query(ge=0)] = None,
    finding: str = "",
) -> Response:
    with visit.read() as connection:
        opened = open_hand(connection, visit.scope, site, hand_id)
        earlier = neighbour(connection, visit.scope, opened.detail, "newest")
        later = neighbour(connection, visit.scope, opened.detail, "oldest")
    replay = replay_context(opened, visit.scope, step, finding)
    return visit.page("replayer/hand.html", earlier=earlier, later=later, **replay)


def replay_context(
    opened: OpenHand, scope: Scope, step: int | None = None, finding: str = ""
) -> Context:
    """It opens on the step asked for, else on the finding's, else once the cards are dealt."""
    hand = opened.detail
    try:
        steps, trouble = opened.steps(), ""
    except NotReplayable as error:
        steps, trouble = [], str(error)
    places = {f.finding_id: step_of(steps, f.event, f.line) for f in hand.findings if steps}
    if step is None:
        step = places.get(finding, _first_turn(steps))
    nearest = scope.player or hand.hero or ""
    return dict(
        hand=hand,
        steps=steps,
        trouble=trouble,
        at=min(step, len(steps) - 1),
        places=places,
        drawing=draw(steps, hand.game, nearest) if steps else None,
        has_up_cards=bool(steps) and GAMES[hand.game].family == STUD,
        stakes_inferred=opened.reading and opened.reading.hand.stakes.inferred,
        reasons={inference.name: inference.reason for inference in hand.inferences},
        passed_over={str(one.line) for one in hand.passed_over if one.text is not None},
        source=source_rows(hand.text, hand.line, steps) if hand.text else sentence_rows(steps),
    )


def _first_turn(steps: list[Step]) -> int:
    return next((step.number for step in steps if step.may_act), 0)
