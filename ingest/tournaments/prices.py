"""Buy-ins and prizes as sites write them: in money, points, play chips or tickets."""

import re
from typing import Final

from ingest.model import PLAY_MONEY
from ingest.readers.shared.amounts import AMOUNT, currency_in, parse_amount
from ingest.tournaments.result import Result

_TOKENS: Final = {
    "FPP": "FPP", "SC": "SC", "StarsCoin": "SC", "FTP": "FTP", "Pts": "points",
    "Play Chips": PLAY_MONEY, "chips": PLAY_MONEY, "T$": "T$", "T€": "T€",
}  # fmt: skip
_TOKEN: Final = re.compile(
    rf"(?<![A-Za-z])(?:{'|'.join([re.escape(token) for token in _TOKENS])})(?![A-Za-z])"
)
_FREE: Final = re.compile(r"(?i)free|gratu|gr[aá]tis|kostenlos|бесплатно|фриролл")
_TICKET: Final = re.compile(r"(?i)ticket|token|einladung|invit")
_FACE_VALUE: Final = re.compile(AMOUNT)


def money(text: str) -> tuple[int, str] | None:
    """An amount, and its currency if it names one. None if the text is anything more."""
    token = _TOKEN.search(text)
    try:
        amount = parse_amount(_TOKEN.sub("", text).replace(" .", ".").strip())
    except ValueError:
        return None
    return amount, currency_in(text) if token is None else _TOKENS[token[0]]


def total(text: str) -> int | None:
    """The sum of `$5 + $0.50` or `5/0.50`."""
    amount = 0
    for part in re.split("[+/]", text):
        found = money(part)
        if found is None:
            return None
        amount += found[0]
    return amount


def priced(result: Result, text: str, unmarked: str = PLAY_MONEY) -> Result:
    """With this buy-in. `unmarked` is the currency of one that names none."""
    cost = total(text)
    if cost is None:
        if _FREE.search(text) is not None:
            return result._replace(cost=0)
        return result._replace(by_ticket=_TICKET.search(text) is not None)
    token = _TOKEN.search(text)
    currency = currency_in(text) if token is None else _TOKENS[token[0]]
    return result._replace(cost=cost, currency=currency or (unmarked if cost else ""))


def has_bounty(price: str) -> bool:
    """The prize pool, the bounty and the fee make three parts."""
    return len(re.split("[+/]", price)) > 2


def rewarded(result: Result, text: str) -> Result:
    """With this prize, whose parts are joined by `+`. An empty text says that he won nothing."""
    currency, prize, worth = result.currency, 0, 0
    others: list[str] = []
    valued = True
    for part in [part.strip() for part in text.split(" + ") if part.strip()]:
        found = money(part)
        if found is not None and (not found[0] or not currency or found[1] in ("", currency)):
            prize, currency = prize + found[0], currency or found[1]
            continue
        others.append(part)
        value, unit = _face_value(part)
        if unit and unit == (currency or unit):
            worth, currency = worth + value, unit
        else:
            valued = False
    return result._replace(
        currency=currency,
        prize=prize if prize or not others else None,
        other_prize=" + ".join(others),
        other_value=worth if others and valued else None,
    )


def _face_value(ticket: str) -> tuple[int, str]:
    """Of `$11 Ticket` or `Ticket 5€`. An amount amid a tournament's name may be its guarantee."""
    words = ticket.removeprefix("Ticket ")
    match = _FACE_VALUE.match(words)
    if match is None or not (match[0] == words or _TICKET.search(words.rpartition(" ")[2])):
        return 0, ""
    return money(match[0]) or (0, "")
