"""Full Tilt's summaries."""

import re
from typing import Final

from ingest.tournaments.prices import priced, rewarded, total
from ingest.tournaments.result import Result
from ingest.tournaments.standings import owner_and_others
from ingest.tournaments.summary_text import (
    NUMBER,
    buy_in,
    find,
    number,
    started,
    times,
)

_HEADING: Final = r"^Full ?Tilt ?Poker(?:\.\w+)? Tournament Summary "
TITLE: Final = _HEADING + r".*\((\d{1,20})\)"

_STANDING: Final = re.compile(r"^(\d{1,7}): (.{1,60}?)(?:, (.{1,200}))?$", re.MULTILINE)


def read(text: str) -> list[Result]:
    bounty = find(r"^Knockout Bounty:(.+)", text)  # it is part of the buy-in
    rebuys = bool(find(r"^(Rebuy|Add-On):", text))
    blank = priced(Result("fulltilt", find(TITLE, text)), buy_in(text))._replace(
        part=find(_HEADING + r".*\(\d+\) (Match \d+)", text),
        name=find(_HEADING + r"(.*)\(\d+\)", text),
        started_at=started(text, "ET"),
        entrants=number(rf"^{NUMBER} Entries", text),
        knockout=bool(bounty),
        entries=1,
        rebuy_cost=None if rebuys else 0,
    )
    listed = [
        rewarded(blank._replace(player=line[2], place=int(line[1])), line[3] or "")
        for line in _STANDING.finditer(text)
    ]
    name = find(r"^(.+) finished in \d+\w\w place", text)
    place = number(rf" finished in {NUMBER}\w\w place", text)
    own, others = owner_and_others(blank, listed, name, place)
    if name:
        own = with_rebuys(own, text)
        knocked_out = number(rf" received {NUMBER} Knockout Bounty", text) or 0
        own = own._replace(bounties=times(knocked_out, total(bounty)) if bounty else None)
    return [own, *others]


def with_rebuys(own: Result, text: str) -> Result:
    """888 words these alike. Where they have no price, they are the chips that he held back."""
    count, cost = 0, 0
    for kind in ("Rebuy", "Add-On"):
        made = number(rf"(?i) performed {NUMBER} {kind}", text) or 0
        paid = times(made, total(find(rf"^{kind}:(.+)", text) or "0"))
        count += made
        if paid is None:
            return own._replace(rebuys=count, rebuy_cost=None)
        cost += paid
    return own._replace(rebuys=count, rebuy_cost=cost)
