"""A Full Tilt hand's first line. The stakes came before the game until 2013, and then after it."""

import re
from typing import Final

from ingest.model import FIXED_LIMIT, PLAY_MONEY, TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import AMOUNT, currency_in, parse_amount
from ingest.readers.shared.clock import month_number, utc_seconds
from ingest.readers.shared.game_titles import LIMITS, game_titled
from poker.games import STUD_GAMES

_NUMBER: Final = rf"{AMOUNT}[KMB]?"
_STAKES: Final = re.compile(rf"({_NUMBER})/({_NUMBER})(?: Ante ({_NUMBER}))?")
_GAME: Final = re.compile(
    rf"(?:({_NUMBER}) )?(?:Cap |CAP )?(No Limit|Pot Limit|Fixed Limit|Limit|NL|PL|FL) (.+)"
)
_TIME: Final = re.compile(
    r"(\d\d?):(\d\d)(?::(\d\d))? (\S{1,9}) - "
    r"(?:(\d{4})/(\d\d?)/(\d\d?)|\w{3,9}\.?, (\w{3,9})\.? (\d\d?), (\d{4}))"
)
_TOURNAMENT: Final = re.compile(r"\((\d{1,20})\), (?:Table |(?=Match ))(.+)")
_FEATURES: Final = re.compile(r" \([^()]*\)$")
_MULTIPLES: Final = {"K": 1_000, "M": 1_000_000, "B": 1_000_000_000}
_LONGEST: Final = 500


def read_header(line: str, hand: Hand) -> None:
    hand.hand_id, _, text = line[line.find("#") + 1 :].partition(":")
    times = list(_TIME.finditer(text[:_LONGEST]))
    if not times:
        raise ValueError("the header gives no date")
    # The player's own zone comes first, and its abbreviation can be ambiguous; Eastern never is.
    hand.started_at = _seconds(times[-1])
    parts = text[: times[0].start()].strip(" -").rsplit(" - ", 2)
    if len(parts) < 3:
        raise ValueError("the header does not give a table, a game and stakes")
    stakes = _STAKES.fullmatch(parts[1]) or _STAKES.fullmatch(parts[2])
    game = _GAME.fullmatch(parts[1]) or _GAME.fullmatch(parts[2])
    if stakes is None or game is None:
        raise ValueError("the header's game or stakes are not understood")
    _read_place(parts[0], stakes[0], hand)
    hand.game = game_titled(game[3])
    hand.limit = LIMITS[game[2].lower()]
    hand.stakes.cap = _amount(game[1] or "0")
    hand.stakes.ante = _amount(stakes[3] or "0")
    low, high = _amount(stakes[1]), _amount(stakes[2])
    if hand.limit == FIXED_LIMIT or hand.game in STUD_GAMES:
        hand.stakes.small_bet, hand.stakes.big_bet = low, high
    else:
        hand.stakes.small_blind, hand.stakes.big_blind = low, high


def _read_place(place: str, stakes: str, hand: Hand) -> None:
    tournament = _TOURNAMENT.search(place)
    if tournament is None:
        hand.table = _FEATURES.sub("", place.removeprefix("Table "))
        hand.currency = currency_in(stakes) or PLAY_MONEY
    else:
        hand.tournament = tournament[1]
        hand.table = hand.tournament + " " + _FEATURES.sub("", tournament[2])
        hand.currency = TOURNAMENT_CHIPS


def _amount(text: str) -> int:
    if text[-1] in _MULTIPLES:
        return parse_amount(text[:-1]) * _MULTIPLES[text[-1]]
    return parse_amount(text)


def _seconds(time: re.Match[str]) -> int | None:
    if time[5]:
        year, month, day = int(time[5]), int(time[6]), int(time[7])
    else:
        year, month, day = int(time[10]), month_number(time[8]), int(time[9])
    return utc_seconds(year, month, day, int(time[1]), int(time[2]), int(time[3] or "0"), time[4])
