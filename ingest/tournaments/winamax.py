"""Winamax's summaries: one for each of its owner's entries."""

from typing import Final

from ingest.readers.shared.amounts import currency_in
from ingest.tournaments.prices import has_bounty, priced, rewarded, total
from ingest.tournaments.result import Result
from ingest.tournaments.summary_text import NUMBER, buy_in, find, number, started, times

_HEADING: Final = r"^Winamax Poker . Tournament summary ?:"
TITLE: Final = _HEADING + r".*\((\d{1,20})\)"


def read(text: str) -> list[Result]:
    price, place = buy_in(text), number(rf"^You finished in {NUMBER}", text)
    own = priced(Result("winamax", find(TITLE, text), own=True, entries=1), price)
    own = _with_rebuys(own, text)._replace(
        player=find(r"^Player ?:(.+)", text),
        entry=find(r"^You played (.+)", text),
        name=find(_HEADING + r"(.*)\(\d+\)", text),
        started_at=started(text, "UTC"),
        entrants=number(rf"^Registered players ?: {NUMBER}", text),
        currency=own.currency or currency_in(find(r"^Prizepool ?:(.+)", text)),
        knockout=has_bounty(price),
        place=place,
    )
    won = find(r"^You won (.+)", text)
    if place is None and not won:
        return [own]
    parts = won.split(" + ")
    bounties = [part.removeprefix("Bounty ") for part in parts if part.startswith("Bounty ")]
    if bounties or own.knockout:
        own = own._replace(knockout=True, bounties=total("+".join(bounties) or "0"))
    return [rewarded(own, " + ".join([part for part in parts if not part.startswith("Bounty ")]))]


def _with_rebuys(own: Result, text: str) -> Result:
    rebuys, add_ons = [
        number(rf"^Your {kind} ?: {NUMBER}", text) or 0 for kind in ("rebuys", "addons")
    ]
    first = times(rebuys, total(find(r"^Rebuy cost ?:(.+)", text)))
    second = times(add_ons, total(find(r"^Addon cost ?:(.+)", text)))
    cost = None if first is None or second is None else first + second
    return own._replace(rebuys=rebuys + add_ons, rebuy_cost=cost)
