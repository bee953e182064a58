"""A PokerStars hand's first line: its number, game, stakes and time."""

import re
from typing import Final

from ingest.model import FIXED_LIMIT, NO_LIMIT, PLAY_MONEY, TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import currency_in, parse_amount
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS
from ingest.readers.shared.text_reader import Unsupported
from poker.games import GAMES, STUD_GAMES

# An empty name marks a game that is recognised but not audited.
_GAMES: Final = {
    **{
        title.lower(): game.name
        for game in GAMES.values()
        for title in ((game.pokerstars,) if game.pokerstars else game.site_titles)
    },
    "holdem": "holdem", "omaha h/l": "omaha-hilo",
    "showtime hold'em": "holdem", "showtime omaha": "omaha",
    "6 card omaha hi/lo": "", "split hold'em": "", "split omaha": "", "swap hold'em": "",
    "unfold hold'em": "", "tempest hold'em": "", "deep water hold'em": "", "fusion": "",
}  # fmt: skip
_GAME: Final = re.compile(
    "(" + "|".join([re.escape(name) for name in sorted(_GAMES, key=len, reverse=True)]) + ")"
    r" {1,3}(?:fixed )?(no limit|pot limit|limit)\b"
)
_NUMBER: Final = r"(?:Rs\. |[^\s\d/(),]{0,3})\d[\d.,]{0,20}(?<![.,])[€$£]?"
_STAKES: Final = re.compile(rf"({_NUMBER})/({_NUMBER})")
_BUTTON_BLIND: Final = re.compile(rf"Button Blind ({_NUMBER})")
_ANTE: Final = re.compile(rf"Ante:? ({_NUMBER})", re.IGNORECASE)
_CAP: Final = re.compile(rf"({_NUMBER}) Cap\b", re.IGNORECASE)
_TOURNAMENT: Final = re.compile(r"Tournament #(\d+)", re.IGNORECASE)
_DATE: Final = re.compile(r" - \d{4}[/-]\d")
_CLUB: Final = re.compile(r"\{.*\}")
_START_OF_2009: Final = 1_230_768_000
_FIRST_NUMBER: Final = 100_000_000  # anything lower is a converter's own count
_FIRST_WITH_RETURNS: Final = 20_000_000_000
_LONGEST: Final = 500
_CACHE_SIZE: Final = 5_000


class Terms:
    """What a header says between the hand's number and its time; many hands share it."""

    def __init__(self, text: str) -> None:
        text = _CLUB.sub("", text.replace("\xa0", " ").replace("’", "'"))
        game = _GAME.search(text.lower())
        if game is None:
            if "limit" in text.lower() and _STAKES.search(text):
                raise Unsupported(f"this game is not one that is audited: {text.strip()}")
            raise ValueError("the header names no game")
        self.game = _GAMES[game[1]]
        if not self.game:
            raise Unsupported(f"{game[1].capitalize()} is not a game that is audited")
        # A game that is pot-limit only before the flop is judged by the looser limit.
        self.limit = NO_LIMIT if "no limit post" in text.lower() else LIMITS[game[2]]
        tournament = _TOURNAMENT.search(text)
        self.tournament = "" if tournament is None else tournament[1]
        text = text[game.end() :]
        self.currency = TOURNAMENT_CHIPS if self.tournament else currency_in(text) or PLAY_MONEY
        self.ante = _stated(_ANTE, text)
        self.cap = _stated(_CAP, text)
        self.low = 0
        self.high = _stated(_BUTTON_BLIND, text)
        if not self.high:
            stakes = _STAKES.search(text)
            if stakes is None:
                raise ValueError("the header gives no stakes")
            self.low, self.high = parse_amount(stakes[1]), parse_amount(stakes[2])


def _stated(pattern: re.Pattern[str], text: str) -> int:
    match = pattern.search(text)
    return 0 if match is None else parse_amount(match[1])


_terms: Final[dict[str, Terms]] = {}


def read_header(line: str, hand: Hand) -> None:
    number = line.find("#") + 1
    colon = line.find(":", number)
    hand.hand_id = line[number:colon]
    date = _DATE.search(line, colon)
    if date is None or len(line) > _LONGEST:
        raise ValueError("the header gives no date")
    dash: int = date.start()
    # The player's own zone comes first, and its abbreviation can be ambiguous; Eastern never is.
    hand.started_at = find_time(line[max(line.rfind("["), dash) :], "ET")
    if hand.started_at is None:
        hand.started_at = find_time(line[dash:], "ET")
    text = line[colon + 1 : dash]
    terms = _terms.get(text)
    if terms is None:
        if len(_terms) >= _CACHE_SIZE:
            _terms.clear()
        terms = _terms[text] = Terms(text)
    hand.game = terms.game
    hand.limit = terms.limit
    hand.currency = terms.currency
    hand.tournament = terms.tournament
    stakes = hand.stakes
    stakes.ante = terms.ante
    stakes.cap = terms.cap
    if terms.limit == FIXED_LIMIT or terms.game in STUD_GAMES:
        stakes.small_bet, stakes.big_bet = terms.low, terms.high
    else:
        stakes.small_blind, stakes.big_blind = terms.low, terms.high


def may_omit_returns(line: str, hand: Hand) -> bool:
    """Uncalled bets were first printed during 2008, when the form of the date changed too.

    Exports and masked copies rewrite the date, so a hand's number may be all that shows its age.
    """
    if line.endswith("(ET)") or (hand.started_at is not None and hand.started_at < _START_OF_2009):
        return True
    number = hand.hand_id
    old_form = line.startswith("PokerStars Game #") and number.isdecimal()
    return old_form and _FIRST_NUMBER <= int(number) < _FIRST_WITH_RETURNS
