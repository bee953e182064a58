"""What trackers ask of a table, and no rule does. A hand does not record it, but its text may."""

import re
from hashlib import blake2b
from typing import Final, NamedTuple

from ingest.hand_text import HandText
from ingest.inferences.converted import TABLE_SIZE_FROM_SEATS
from ingest.model import PLAY_MONEY, Hand
from ingest.readers.shared.amounts import currency_in
from ingest.tournaments.headers import headed, price_in
from ingest.tournaments.prices import money
from poker.games import FLOP, GAMES

_MOST_DIGITS: Final = 13  # of a PokerStars hand
_HEAD: Final = 600  # characters within which a header ends
_FIRST_SEAT: Final = re.compile(r"^\W*Seat \d+ ?:", re.M)
_SIZE: Final = re.compile(
    r"(?i)\b(\d\d?)[- ]max\b"
    r'|(?:"table_size": ?"?|<tablesize>|seat_count = |number of players ?: \d+ ?/ ?)(\d\d?)\b'
)
_LEVEL: Final = re.compile(r"\bLevel ([IVXLC]+) \(|(?i:\blevel):? ?(\d{1,2})\b")
_SITE_TITLES: Final = {
    "888": "888 Poker", "betonline": "BetOnline", "bovada": "Bovada", "coinpoker": "CoinPoker",
    "fulltilt": "Full Tilt Poker", "ggpoker": "GGPoker", "ipoker": "iPoker",
    "kingsclub": "KingsClub", "pokernow": "PokerNow", "pokerstars": "PokerStars",
    "sealswithclubs": "SwC Poker", "winamax": "Winamax", "winning": "Winning Poker Network",
}  # fmt: skip
_NUMERALS: Final = (
    ("XC", 90), ("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1),
)  # fmt: skip


class Heading(NamedTuple):
    """Each is empty where the text does not give it."""

    size: int = 0
    level: str = ""  # in Roman numerals
    buy_in: tuple[int, ...] = ()  # a tournament's: to the prizes, any bounty, and the fee
    currency: str = ""  # of that


def heading_of(hand: Hand, source: HandText) -> Heading:
    head = _FIRST_SEAT.split(source.text[:_HEAD])[0]
    sizes = _SIZE.findall(source.context + head)  # a table's name may hold an earlier one
    level = _LEVEL.search(head)
    return Heading(
        int("".join(sizes[-1])) if sizes else 0,
        level[1] or _roman(int(level[2])) if level else "",
        *(_buy_in(hand, source) if hand.tournament else ((), "")),
    )


def _buy_in(hand: Hand, source: HandText) -> tuple[tuple[int, ...], str]:
    """Sites put three parts in different orders, so only PokerStars' own are kept."""
    whole, parts = headed(hand, source), [money(part) for part in price_in(source).split("+")]
    amounts = tuple(part[0] for part in parts if part)
    if whole.cost == 0:
        return (0, 0), whole.currency
    in_order = len(amounts) == 2 or (len(amounts) == 3 and hand.site == "pokerstars")
    in_money = whole.currency == PLAY_MONEY or currency_in(whole.currency)
    return (amounts, whole.currency) if in_order and in_money else ((), "")


def _roman(number: int) -> str:
    text = ""
    for numeral, worth in _NUMERALS:
        times, number = divmod(number, worth)
        text += numeral * times
    return text


def table_size(hand: Hand, heading: Heading) -> int:
    """As stated, or else the smallest usual table that has all these seats."""
    highest = max(hand.seats[-1].number, hand.button, len(hand.seats))
    if heading.size >= highest:
        return heading.size
    hand.infer(TABLE_SIZE_FROM_SEATS)
    usual = (2, 6, 9) if GAMES[hand.game].family == FLOP else (2, 6, 8)
    return next((size for size in usual if size >= highest), highest)


def site_title(site: str) -> str:
    return _SITE_TITLES.get(site, site)


def as_number(label: str) -> str:
    """An id that is a short number already, or else one that stands for it."""
    if label.isascii() and label.isdigit() and len(label) <= _MOST_DIGITS:
        return label
    digest = int.from_bytes(blake2b(label.encode(errors="replace"), digest_size=8).digest())
    least = 10 ** (_MOST_DIGITS - 1)
    return str(least + digest % (9 * least))
