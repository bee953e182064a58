"""PokerStars' summaries: saved by the client, mailed on request, or sent as a letter."""

import re
from typing import Final

from ingest.tournaments.prices import has_bounty, money, priced, rewarded
from ingest.tournaments.result import Result
from ingest.tournaments.standings import owner_and_others
from ingest.tournaments.summary_text import (
    NUMBER,
    buy_in,
    find,
    number,
    started,
)

TITLE: Final = r"^(?:PokerStars(?:\.\w+)?|Full Tilt) Tournament #(\d{1,20})"

# After the name and the number of a re-entry comes a town, which may itself hold brackets.
_STANDING: Final = re.compile(
    r"^(\d{1,7}): (.{1,60}?)(?: \[(\d{1,3})\])? \(.{0,100}?\),(.{0,200})$", re.MULTILINE
)
_SHARE: Final = re.compile(r"\([\d.,]+ ?%\)")
_MOST_IN_A_SPIN: Final = 8  # whose prize pool is drawn by lot
_SEAT: Final = "A seat in the target tournament"
_TOTAL: Final = r" for a total of (.+?)\.?$"


def read(text: str) -> list[Result]:
    if "you did not play in this tournament" in text:
        return []
    price = buy_in(text)
    site = "fulltilt" if find(r"^(Full Tilt) Tournament #", text) else "pokerstars"
    blank = priced(Result(site, find(TITLE, text)), price)._replace(
        name=find(r" Tournament #\d+, (.+)", text),
        started_at=started(text, "ET"),
        entrants=number(rf"^{NUMBER} players$", text),
        knockout=has_bounty(price),
        entries=1,
    )
    blank = _with_pool(blank, text)
    listed = [_standing(blank, line) for line in _STANDING.finditer(text)]
    name = find(r"^Dear (.+),$", text) or find(r" requested by (.+) \(\S*\)$", text)
    place = number(rf"^You finished (?:the tournament )?in {NUMBER}", text)
    own, others = owner_and_others(blank, listed, name, place)
    if not listed and place is not None:
        own = _from_letter(own, text)
    return [_with_extras(own, text), *others]


def _with_pool(blank: Result, text: str) -> Result:
    """A freeroll takes the currency of its prizes. A progressive knockout may print its bounty as
    part of the buy-in, which shows only in a prize pool far short of what was paid in.
    """
    pool = money(find(r"^Total Prize Pool:(.+)", text))
    if pool is None or (blank.currency or pool[1]) != pool[1]:
        return blank
    entrants = blank.entrants or 0
    short = entrants > _MOST_IN_A_SPIN and 3 * pool[0] < 2 * entrants * (blank.cost or 0)
    return blank._replace(currency=pool[1], knockout=blank.knockout or short)


def _standing(blank: Result, line: re.Match[str]) -> Result:
    """The number beside somebody who is still playing is no place."""
    entry = blank._replace(player=line[2], entries=int(line[3] or "1"))
    if "still playing" in line[4]:
        return entry
    prize = _SHARE.sub("", line[4]).replace("(qualified for the target tournament)", f" + {_SEAT}")
    return rewarded(entry._replace(place=int(line[1])), prize)


def _from_letter(own: Result, text: str) -> Result:
    award = find(r"\bAn? (.{1,60}?) award has been credited", text)
    if not award and "qualified to play in" in text:
        award = _SEAT
    return rewarded(own, award) if award or "Thank you for participating" in text else own


def _with_extras(own: Result, text: str) -> Result:
    again = number(rf"You made {NUMBER} re-entr", text)
    own = own._replace(entries=max(own.entries, (again or 0) + 1))
    bought = find(r"You made (\d+ (?:rebuy|add-?on).*)", text)
    if bought:
        paid = money(find(_TOTAL, bought))
        counts = [int(count) for count in re.findall(r"(\d{1,6}) (?:rebuy|add-?on)", bought)]
        own = own._replace(rebuys=sum(counts), rebuy_cost=None if paid is None else paid[0])
    collected = money(find(r"You collected \d+ bount\w+" + _TOTAL, text))
    collected = collected or money(find(r"also received (.+?) in Knockout Bounties", text))
    return own if collected is None else own._replace(knockout=True, bounties=collected[0])
