"""Numbers, money, times and names, as the pages write them."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Final

from dashboards.zone import ZONE
from ingest.model import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS
from ingest.money import money_text
from poker.games import GAMES
from warehouse.days import Calendar

MINUS: Final = "−"
NOTHING: Final = "–"
_SIGNS: Final = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}
_NOT_CASH: Final = {CHIPS: "chips", PLAY_MONEY: "play money", TOURNAMENT_CHIPS: "tournament chips"}
_LIMITS: Final = {
    "fixed": "fixed limit",
    "spread": "spread limit",
    "pot": "pot limit",
    "none": "no limit",
}
_RANK_NAMES: Final = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUIT_NAMES: Final = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}

Amount = Decimal | str | int


def count(number: int | None) -> str:
    return NOTHING if number is None else f"{number:,}"


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def compact(number: float) -> str:
    """For an axis, whose values are round: 1.5k, 20M, 0.05."""
    size, suffix = abs(number), ""
    for unit, letter in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if size >= unit:
            size, suffix = size / unit, letter
            break
    return (MINUS if number < 0 else "") + f"{size:.5f}".rstrip("0").rstrip(".") + suffix


def percent(part: int, whole: int) -> str:
    """Never rounded to all or nothing: an auditor reads 100% as a promise."""
    if not whole:
        return NOTHING
    if part in (0, whole):
        return f"{100 * part // whole}%"
    share = 100 * part / whole
    return "<0.1%" if share < 0.1 else f"{min(share, 99.9):.1f}%"


def chance(fraction: float) -> str:
    return percent(round(fraction * 10**9), 10**9)


def signed(number: float) -> str:
    return f"{number:+,.1f}".replace("-", MINUS)


def money(amount: Amount | None, currency: str = "", sign: bool = False) -> str:
    """Exact, with a symbol where the currency has a well-known one; see `unit` for the rest."""
    if amount is None:
        return NOTHING
    value = Decimal(amount)
    whole, _, fraction = f"{abs(value):,f}".partition(".")
    fraction = fraction.rstrip("0")
    symbol = _SIGNS.get(currency, "")
    digits = f"{whole}.{fraction:0<2}" if fraction or symbol else whole
    return (MINUS if value < 0 else "+" if sign and value else "") + symbol + digits


def rounded(amount: Amount) -> Decimal:
    """For shares and expectations, whose last places were never real money."""
    return round(Decimal(amount), 2)


def chips(amount: int, sign: bool = False) -> str:
    """An amount in the engine's integers."""
    return money(money_text(amount), sign=sign)


def currency_name(currency: str) -> str:
    return _NOT_CASH.get(currency, currency)


def unit(currency: str) -> str:
    """The word that must follow an amount, if `money` gave it no symbol."""
    return "" if currency in _SIGNS else currency_name(currency)


def tone(amount: Amount | float | None) -> str:
    value = Decimal(amount or 0)
    return "gain" if value > 0 else "loss" if value < 0 else ""


def _moment(moment: datetime | str) -> datetime:
    """On the clocks of the page's zone. A time that states no offset is UTC, as it is stored."""
    read = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    zone = ZONE.get()
    return read if zone is None else Calendar(zone).local(Calendar().utc(read))


def day(moment: datetime | str | None) -> str:
    return f"{_moment(moment).day} {_moment(moment):%b %Y}" if moment else "undated"


def when(moment: datetime | str | None) -> str:
    return f"{day(moment)}, {clock(moment)}" if moment else "undated"


def clock(moment: datetime | str, seconds: bool = False) -> str:
    return _moment(moment).strftime("%H:%M:%S" if seconds else "%H:%M")


def weekday(moment: datetime | str) -> str:
    return f"{_moment(moment):%a}"


def duration(minutes: int) -> str:
    return f"{minutes // 60} h {minutes % 60:02} min" if minutes >= 60 else f"{minutes} min"


def game_title(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def streets_of(games: Iterable[str]) -> set[str]:
    return {street for game in games if game in GAMES for street in GAMES[game].street_names}


def unit_name(unit: str) -> str:
    return {"big_blinds": "bb", "big_bets": "BB"}.get(unit, unit)


def brief(amount: Amount) -> str:
    """Three figures and a sign, for a small square."""
    value = float(f"{Decimal(amount):.3g}")
    return ("+" if value > 0 else "") + compact(value)


def limit_name(limit: str) -> str:
    return _LIMITS.get(limit, limit)


def words(key: str) -> str:
    """`bring_in` or `wrong-winner` as the start of a sentence."""
    return key.replace("_", " ").replace("-", " ").capitalize()


def card_name(card: str) -> str:
    """For a screen reader."""
    return f"{_RANK_NAMES.get(card[0], card[0])} of {_SUIT_NAMES[card[1]]}"


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def yes_or_no(flag: str) -> str:
    return {"true": "Yes", "false": "No"}.get(flag, flag)
