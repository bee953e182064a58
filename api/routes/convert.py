"""Hands as a file in another format."""

import tempfile
from collections.abc import Iterator
from typing import IO, Annotated, Final, Literal

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import Field

from api.context import TheDatabase, TheScope
from api.filters import filtered
from api.problems import Refusal
from converter.formats import FORMATS
from warehouse.filters import HANDS, Filters
from warehouse.queries.converting import convert_stored
from warehouse.queries.paging import Options
from warehouse.queries.values import Record

_BLOCK: Final = 1 << 20

router = APIRouter(tags=["hands"])


class Convert(Options):
    format: Literal["phh", "ohh", "table-log", "pokerstars"] = "pokerstars"
    hide_names: bool = Field(default=False, description="Give every player and table an alias.")


class RefusedHand(Record):
    site: str
    hand_id: str
    reason: str


class Conversion(Record):
    written: int
    refused: list[RefusedHand]


Search = Annotated[tuple[Filters, Convert], filtered(HANDS, Convert)]


@router.get(
    "/convert",
    response_class=StreamingResponse,
    responses={200: {"content": {form.media_type: {} for form in FORMATS.values()}}},
)
def convert_hands(database: TheDatabase, scope: TheScope, search: Search) -> StreamingResponse:
    """The hands that pass the filters, as one file. A player's token gets only the cards he saw.

    The headers `Hands-Written` and `Hands-Refused` count them. If none can be written, it is a 422.
    """
    wanted, asked = search
    form = FORMATS[asked.format]
    reasons: list[str] = []  # one for each hand, and empty if it is written

    def texts() -> Iterator[str]:
        for result in convert_stored(database, scope, wanted, form, asked.hide_names):
            reasons.append(result.reason)
            if result.text:
                yield result.text

    spool = tempfile.TemporaryFile()  # noqa: SIM115 (the counts must come before the hands)
    spool.writelines(form.file_of(texts()))
    written = reasons.count("")
    if not written:
        which = f"None of these {len(reasons):,} hands" if reasons[1:] else "This hand"
        raise Refusal(422, f"{which} can{'' if reasons[1:] else 'not'} be written: {reasons[0]}.")
    headers = {
        "Content-Disposition": f'attachment; filename="hands{form.suffix_for(written)}"',
        "Content-Length": str(spool.tell()),
        "Hands-Written": str(written),
        "Hands-Refused": str(len(reasons) - written),
    }
    return StreamingResponse(_blocks(spool), media_type=form.media_type, headers=headers)


def _blocks(spool: IO[bytes]) -> Iterator[bytes]:
    with spool:
        spool.seek(0)
        while block := spool.read(_BLOCK):
            yield block


@router.get("/convert/refusals")
def list_refusals(database: TheDatabase, scope: TheScope, search: Search) -> Conversion:
    """The hands that the same request to `convert` leaves out, each with the reason."""
    wanted, asked = search
    written, refused = 0, []
    for one in convert_stored(database, scope, wanted, FORMATS[asked.format], asked.hide_names):
        if one.text:
            written += 1
        else:
            refused.append(RefusedHand(site=one.site, hand_id=one.hand_id, reason=one.reason))
    return Conversion(written=written, refused=refused)
