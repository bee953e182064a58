"""A PokerStars hand's first line: its number, game, stakes and time."""

import re
from typing import Final

from ingest.inferences.looser_limit import LOOSER_LIMIT
from ingest.letters import stands_at
from ingest.model import FIXED_LIMIT, NO_LIMIT, PLAY_MONEY, POT_LIMIT, TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import AMOUNT, currency_in, parse_amount, small_number
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS
from ingest.readers.shared.text_reader import Unsupported
from ingest.sites import site_name
from poker.games import GAMES, STUD_GAMES

OWN_SITES: Final = ("pokerstars", "betfair")  # these run on PokerStars' own software


def _spelt_plainly(text: str) -> str:
    """Each character keeps its place, so that a match in this is one in the original."""
    return text.replace("İ", "i").lower().replace("-", " ").replace("hi lo", "hi/lo")


# An empty name marks a game that is recognised but not audited.
_GAMES: Final = {
    **{_spelt_plainly(title): game.name for game in GAMES.values() for title in game.site_titles},
    "holdem": "holdem", "texas holdem": "holdem", "omaha h/l": "omaha-hilo", "omaha hi": "omaha",
    "omaha5": "5-card-omaha", "omaha6": "6-card-omaha", "6+ holdem": "short-deck",
    "showtime hold'em": "holdem", "showtime omaha": "omaha",
    "6 card omaha hi/lo": "", "split hold'em": "", "split omaha": "", "swap hold'em": "",
    "unfold hold'em": "", "tempest hold'em": "", "deep water hold'em": "", "fusion": "",
}  # fmt: skip
_ABBREVIATIONS: Final = {
    "nlh": ("holdem", NO_LIMIT), "nlhe": ("holdem", NO_LIMIT), "plo": ("omaha", POT_LIMIT),
    "plo4": ("omaha", POT_LIMIT), "plo5": ("5-card-omaha", POT_LIMIT),
    "plo6": ("6-card-omaha", POT_LIMIT), "plo8": ("omaha-hilo", POT_LIMIT),
}  # fmt: skip
_TITLE: Final = "|".join([re.escape(name) for name in sorted(_GAMES, key=len, reverse=True)])
_LIMIT: Final = "|".join(LIMITS)
_GAME: Final = re.compile(rf"(?P<game>{_TITLE})(?: {{1,3}}| ?\()(?P<limit>{_LIMIT})\b")
# Only converters put the limit first or abbreviate, so these patterns stay as text until needed.
_LIMIT_FIRST: Final = rf"\b(?P<limit>{_LIMIT}) (?P<game>{_TITLE})(?= {{0,3}}(?:\(|level))"
_ABBREVIATED: Final = rf"\b({'|'.join(_ABBREVIATIONS)})(?: (?:no|pot) limit)? {{0,3}}(?=\(|level)"
# Taking in an unknown sign makes its amount an error, rather than absent.
_NUMBER: Final = rf"[^\s\d/(),]{{0,3}}{AMOUNT}"
_STAKES: Final = re.compile(rf"({_NUMBER}) ?/ ?({_NUMBER})")
_BUTTON_BLIND: Final = rf"Button Blind ({_NUMBER})"
_ANTE: Final = rf"(?i)Ante:? ({_NUMBER})"
_CAP: Final = rf"(?i)({_NUMBER}) Cap\b"
_LEVEL: Final = re.compile(r"Level \d{1,4} ")
_TOURNAMENT: Final = re.compile(r"Tournament #(\d+)", re.IGNORECASE)
_OTHER_DATE: Final = r"[ -](?:\d{4}[/.-]\d\d?[/.-]\d|\d\d?[/.-]\d\d?[/.-]\d{4})"
_SITE: Final = r"(.*?)(?: (?:Zoom|Rush|Home Game))? (?:Hand|Game) #"
_CLUB: Final = re.compile(r"\{.*\}")
_START_OF_2009: Final = 1_230_768_000
_FIRST_NUMBER: Final = 100_000_000  # anything lower is a converter's own count
_FIRST_WITH_RETURNS: Final = 20_000_000_000
_MOST_DIGITS: Final = 13  # and so is anything longer
_LONGEST: Final = 500
_CACHE_SIZE: Final = 5_000


class Terms:
    """What a header says between the hand's number and its time; many hands share it."""

    def __init__(self, text: str) -> None:
        text = _CLUB.sub("", text.replace("\xa0", " ").replace("’", "'"))
        plain = _spelt_plainly(text)
        game = _GAME.search(plain)
        self.reworded = game is None
        game = game or re.search(_LIMIT_FIRST, plain) or re.search(_ABBREVIATED, plain)
        if game is None:
            if "limit" in plain and _STAKES.search(text):
                raise Unsupported(f"this game is not one that is audited: {text.strip()}")
            raise ValueError("the header names no game")
        self.game, self.limit = _game_and_limit(game)
        self.mixed_limit = "no limit post" in plain
        tournament = _TOURNAMENT.search(text)
        self.tournament = "" if tournament is None else tournament[1]
        text = _LEVEL.sub("", text[game.end() :])
        self.currency = TOURNAMENT_CHIPS if self.tournament else currency_in(text) or PLAY_MONEY
        self.ante = _stated(_ANTE, text) if "ante" in plain else 0
        self.cap = _stated(_CAP, text) if "cap" in plain else 0
        self.low = 0
        self.high = _stated(_BUTTON_BLIND, text) if "button" in plain else 0
        if not self.high:
            stakes = _STAKES.search(text)
            if stakes is None:
                raise ValueError("the header gives no stakes")
            self.low, self.high = parse_amount(stakes[1]), parse_amount(stakes[2])


def _game_and_limit(match: re.Match[str]) -> tuple[str, str]:
    if match.lastgroup is None:
        return _ABBREVIATIONS[match[1]]
    game = _GAMES[match["game"]]
    if not game:
        raise Unsupported(f"{match['game'].capitalize()} is not a game that is audited")
    return game, LIMITS[match["limit"]]


def _stated(pattern: str, text: str) -> int:
    match = re.search(pattern, text)
    return 0 if match is None else parse_amount(match[1])


_terms: Final[dict[str, Terms]] = {}


def read_header(line: str, hand: Hand) -> bool:
    """True if the line shows that the text is a converter's or another site's, not PokerStars'."""
    if not line.startswith(("PokerStars", "POKERSTARS", "Full Tilt")):
        hand.site = _site_of(line)
    number = line.find("#") + 1
    colon = line.find(":", number)
    hand.hand_id = line[number:colon]
    dash = _before_date(line, colon) if len(line) <= _LONGEST else -1
    if dash < 0:
        raise ValueError("the header gives no date")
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
    if terms.mixed_limit:
        hand.limit = NO_LIMIT
        hand.infer(LOOSER_LIMIT)
    hand.currency = terms.currency
    hand.tournament = terms.tournament
    stakes = hand.stakes
    stakes.ante = terms.ante
    stakes.cap = terms.cap
    if hand.limit == FIXED_LIMIT or terms.game in STUD_GAMES:
        stakes.small_bet, stakes.big_bet = terms.low, terms.high
    else:
        stakes.small_blind, stakes.big_blind = terms.low, terms.high
    return terms.reworded or colon - number > _MOST_DIGITS or hand.site not in OWN_SITES


def _before_date(line: str, start: int) -> int:
    """Where ` - 2025/01` begins, or else a date in another form; or -1."""
    dash = line.find(" - ", start)
    while dash >= 0:
        parted = stands_at(line, dash + 7, "/") or stands_at(line, dash + 7, "-")
        year, month = small_number(line, dash + 3, dash + 7), small_number(line, dash + 8, dash + 9)
        if parted and year >= 0 and month >= 0:
            return dash
        dash = line.find(" - ", dash + 1)
    other = re.compile(_OTHER_DATE).search(line, start)
    return -1 if other is None else other.start()


def _site_of(line: str) -> str:
    match = re.match(_SITE, line)
    if match is None:
        raise ValueError("the header names no site")
    return site_name(re.sub(r"\.[a-z]{2,3}$|\W", "", match[1].lower()))


def may_omit_returns(line: str, hand: Hand) -> bool:
    """Uncalled bets were first printed during 2008, when the form of the date changed too.

    Exports and masked copies rewrite the date, so a hand's number may be all that shows its age.
    """
    if line.endswith("(ET)") or (hand.started_at is not None and hand.started_at < _START_OF_2009):
        return True
    number = hand.hand_id
    old_form = line.startswith("PokerStars Game #") and number.isdecimal()
    return old_form and _FIRST_NUMBER <= int(number) < _FIRST_WITH_RETURNS
