"""The evidence bundle as a download."""

from typing import Annotated, Final

from fastapi import APIRouter, Response
from pydantic import Field

from api.context import TheDatabase, TheScope
from api.filters import filtered
from dashboards.bundle.archive import zipped
from dashboards.bundle.contents import Bundle, gather, gather_lead, plain
from warehouse.filters import BUNDLE, Filters
from warehouse.queries.choosing import USUAL_LIMIT, choose_hands, copy_for
from warehouse.queries.paging import Options

_ZIP: Final = "application/zip"

router = APIRouter(tags=["hands"])


class BundleRequest(Options):
    hand: list[str] = Field(default=[], max_length=USUAL_LIMIT, description="Hands' ids.")
    finding: list[str] = Field(
        default=[], max_length=USUAL_LIMIT, description="Findings' ids, for their hands."
    )
    lead: str | None = Field(default=None, description="An integrity lead's id. For auditors.")
    for_player: str | None = Field(default=None, description="Make this player's copy.")
    limit: int = Field(
        default=USUAL_LIMIT, ge=1, le=USUAL_LIMIT, description="Refuse more hands than this."
    )


@router.get("/bundle", response_class=Response, responses={200: {"content": {_ZIP: {}}}})
def download_bundle(
    database: TheDatabase,
    viewer: TheScope,
    search: Annotated[tuple[Filters, BundleRequest], filtered(BUNDLE, BundleRequest)],
) -> Response:
    """The evidence for some hands, as one zip. A player's token gets his own copy."""
    wanted, asked = search
    if asked.lead:
        others = bool(asked.hand or asked.finding or asked.for_player)
        bundle = gather_lead(database, viewer, wanted, asked.lead, others)
        return _download(bundle, f"evidence lead {asked.lead}")
    with database.read() as connection:
        scope = copy_for(connection, viewer, asked.for_player, wanted.site)
        hands = choose_hands(connection, scope, wanted, asked.hand, asked.finding, asked.limit)
        bundle = gather(connection, scope, hands)
    about = f"{len(hands)} hands" if hands[1:] else hands[0].hand_id
    return _download(bundle, f"{'player copy' if scope.restricted else 'evidence'} {about}")


def _download(bundle: Bundle, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{plain(name)}.zip"'}
    return Response(zipped(bundle), media_type=_ZIP, headers=headers)
