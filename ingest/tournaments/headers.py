"""What heads a tournament's hand: the buy-in and the name, and at iPoker the result too."""

import json
import re
from functools import lru_cache
from typing import Final

from ingest.hand_text import HandText
from ingest.model import CHIPS, PLAY_MONEY, Hand
from ingest.readers.ipoker.session import Session
from ingest.readers.shared.amounts import AMOUNT
from ingest.tournaments.prices import has_bounty, money, priced, rewarded, total
from ingest.tournaments.result import IN_HAND, Result
from ingest.tournaments.summary_text import find

_HEAD: Final = 600  # characters within which a header ends
_PART: Final = rf"{AMOUNT}(?: ?(?:FPP|SC|FTP|StarsCoin)\b)?"
_PARTS: Final = rf"{_PART}(?: ?\+ ?{_PART}){{1,2}}(?: [A-Z]{{3}}\b)?"

# By the format: where its header has the buy-in, and the tournament's name. An amount that is only
# part of a name may be a guarantee, and is not taken for a buy-in.
_STARS_PRICE: Final = (
    rf"\d, +({_PARTS}|{AMOUNT} ?(?:[A-Z]{{3}}|SC|StarsCoin)\b|Freeroll|Фриролл)(?![\d/-])"
)
_PRICES: Final = {
    "pokerstars": _STARS_PRICE,
    "fulltilt": rf"#\d+: ({_PARTS}) ",
    "pacific": r"^Tournament #\d+ (.+?)(?: - Table| \d+ Max| \()",
    "partypoker": r"(?:\(Buyin |(?<!\S)(?=\S+(?: [A-Z]{3})? Buy-in))([^)\n]+?)(?:\)| +Trny)",
    "bovada": r", Buyin: ([^ ]+),",
    "winamax": r" buyIn: (.+?) level:",
    "sealswithclubs": r"^Game: .+\((.+\+.+)\)",
}
_NAMES: Final = {
    "fulltilt": r"#\d+: (.+) \(\d+\), ",
    "ggpoker": r"Tournament #\d+, (.+?) +- Level",
    "partypoker": r"^Table (.+) \(\d+\) Table #",
    "winamax": r'Tournament "(.+)" buyIn',
    "winning": r" - (.+) Tournament #",
    "coinpoker": r"^Tournament '(.+)' '\d+'",
}
_UNMARKED: Final = {"winamax": "EUR", "sealswithclubs": CHIPS}
_PARTY_WORDS: Final = re.compile(r" (?:Buy-in|Entry Fee)")


def headed(hand: Hand, hand_text: HandText) -> Result:
    """It is `own` if it is about the file's owner, rather than about every entrant."""
    form = "pokerstars" if hand_text.form.startswith("pokerstars") else hand_text.form
    if form == "ipoker":
        return _from_session(hand.site, hand.tournament, hand_text.context)
    if form == "ohh":
        return _from_document(hand, hand_text.text)
    return _from_header(hand, form, hand_text.text[:_HEAD])


def price_in(hand_text: HandText) -> str:
    """The buy-in as a site's header words it, if it does."""
    form = "pokerstars" if hand_text.form.startswith("pokerstars") else hand_text.form
    if form == "ipoker":
        return Session(hand_text.context).get("buyin")
    price = find(_PRICES[form], hand_text.text[:_HEAD]) if form in _PRICES else ""
    return _PARTY_WORDS.sub("", price).replace("-", "+")


def _from_header(hand: Hand, form: str, head: str) -> Result:
    price = find(_PRICES[form], head) if form in _PRICES else ""
    name = find(_NAMES[form], head) if form in _NAMES else ""
    part = find(r"\), (Match \d+) - ", head) if form == "fulltilt" else ""
    unmarked = PLAY_MONEY if "(play money)" in head else _UNMARKED.get(form, PLAY_MONEY)
    return _described(hand.site, hand.tournament, part, name, form, price, unmarked)


@lru_cache(maxsize=256)
def _described(
    site: str, tournament: str, part: str, name: str, form: str, price: str, unmarked: str
) -> Result:
    if form == "partypoker" and not price and "Freeroll" in name:
        price = "0"
    price = _PARTY_WORDS.sub("", price).replace("-", "+")
    result = priced(Result(site, tournament, part, source=IN_HAND, name=name), price, unmarked)
    # Only PokerStars' hands tell of every bounty, so only there does silence mean none.
    knockout = form == "pokerstars" and has_bounty(price)
    return result._replace(knockout=knockout, bounties=0 if knockout else None)


@lru_cache(maxsize=256)
def _from_session(site: str, tournament: str, header: str) -> Result:
    """iPoker heads a file with its owner's result, and says N/A until he has one."""
    session = Session(header)
    own = Result(site, tournament, own=True, entries=1, name=session.get("tournamentname"))
    price, spent = session.get("buyin"), session.get("totalbuyin")
    own, whole = priced(own, price), priced(own, spent)
    if whole.cost and own.currency not in ("", whole.currency):  # priced in points as well
        own = whole
    elif whole.cost and own.cost and whole.cost > own.cost:
        own = own._replace(rebuy_cost=whole.cost - own.cost)
    elif any([re.search("[1-9]", session.get(kind)) for kind in ("rebuys", "addon")]):
        own = own._replace(rebuy_cost=None)
    place = session.get("place")
    if place.isdecimal() and len(place) < 8 and int(place):
        own = own._replace(place=int(place))
        return own if money(session.get("win")) is None else rewarded(own, session.get("win"))
    return own


def _from_document(hand: Hand, text: str) -> Result:
    document = json.loads(text, parse_float=str)
    details = document.get("ohh", document).get("tournament_info") or {}
    result = Result(hand.site, hand.tournament, source=IN_HAND, name=str(details.get("name") or ""))
    if details.get("buyin_amount") is None:
        return result
    parts = [details.get(f"{kind}_amount") or 0 for kind in ("buyin", "bounty_fee", "fee")]
    currency = str(details.get("currency") or "").upper()
    return result._replace(cost=total("+".join(map(str, parts))), currency=currency)
