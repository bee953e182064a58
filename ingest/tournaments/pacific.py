"""888's summaries, which give no date, no game and nobody but their owner."""

import re
from typing import Final

from ingest.tournaments.fulltilt import with_rebuys
from ingest.tournaments.prices import priced, rewarded
from ingest.tournaments.result import Result
from ingest.tournaments.summary_text import buy_in, find, number

TITLE: Final = r"^\*{5} .{0,40}Tournament Summary \*{5}\s+Tournament ID: ?(\d{1,20})"


def read(text: str) -> list[Result]:
    price = buy_in(text)
    own = priced(Result("888", find(TITLE, text), own=True, entries=1), price)
    if price and not (own.by_ticket or re.search(r"\d", price)):
        own = own._replace(cost=0)  # "Free", in the client's language and its code page
    place = number(r" finished (\d{1,7})/", text)
    own = with_rebuys(own, text)._replace(
        player=find(r"^(.+) finished \d*/", text),
        place=place,
        entrants=number(r" finished \d*/(\d{1,7})", text),
    )
    return [own if place is None else rewarded(own, find(r" finished \S+ and won (.+)", text))]
