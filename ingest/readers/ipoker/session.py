"""What the session's <general> element says of all its games."""

import re
from functools import lru_cache
from typing import Final

from ingest.model import CHIPS, FIXED_LIMIT, PLAY_MONEY, TOURNAMENT_CHIPS, Hand
from ingest.readers.ipoker.markup import tags_in
from ingest.readers.shared.amounts import currency_in, parse_local_amount, small_number
from ingest.readers.shared.clock import find_time, month_number, utc_seconds
from ingest.readers.shared.game_titles import LIMITS, game_titled

# The client writes the limit in its user's language.
_LIMITS: Final = LIMITS | {
    "l": FIXED_LIMIT, "lh": FIXED_LIMIT, "lz": FIXED_LIMIT, "л": FIXED_LIMIT, "фл": FIXED_LIMIT,
    "sl": LIMITS["nl"], "бл": LIMITS["nl"], "lp": LIMITS["pl"], "пл": LIMITS["pl"],
    "bl": LIMITS["nl"], "нл": LIMITS["nl"], "no-limit": LIMITS["nl"], "pot-limit": LIMITS["pl"],
}  # fmt: skip
_GAME_TYPE: Final = re.compile(
    rf"(.{{0,60}}?) ?(?<!\w)({'|'.join(_LIMITS)})(?: (?:(.{{1,30}})/(.{{1,30}}?))?)?"
    r"(?:,? ?\(?Ante:? (.{1,30}))?",
    re.IGNORECASE,
)
_TOURNAMENT_TAGS: Final = ("tournamentname", "tournamentcode", "place", "buyin", "totalbuyin")
_DAY_FIRST: Final = re.compile(
    r"(\d\d?)[-/.](\d\d?|[A-Za-z]{3})[-/.](\d{4}),? (\d\d?):(\d\d)(?::(\d\d))?"
)
_NUMBER: Final = re.compile(r"[^\d.,-]{0,5}([\d.,][\d.,\s'’]{0,40}?)\s?(?:[^\d\s.,-]{1,5}\.?)?")
_POINT_GROUPS: Final = re.compile(r"[1-9]\d{0,2}\.\d{3}")
# Older clients count an uncalled bet into its owner's winnings, unless they say otherwise.
_FIRST_TO_RETURN_APART: Final = 20


class Session:
    def __init__(self, header: str) -> None:
        self.values: dict[str, str] = {}
        for tag in tags_in(header, 0):
            self.values.setdefault(tag.name, tag.text)
        self.game_type = _GAME_TYPE.fullmatch(" ".join(self.get("gametype").split()))
        priced = self.game_type is not None and bool(self.game_type[3])
        cash = priced or bool(self.get("bigblind") or self.get("tablecurrency"))
        self.tournament = any([self.get(name) for name in _TOURNAMENT_TAGS]) or not cash
        version = self.get("client_version").partition(".")[0]
        recent = small_number(version, 0, len(version)) >= _FIRST_TO_RETURN_APART
        self.returns_apart = recent or self.get("uncalled_bet_enabled") == "true"

    def get(self, name: str) -> str:
        return self.values.get(name, "")

    def describe(self, hand: Hand) -> None:
        hand.table = self.get("tablename")
        if self.game_type is None:
            if not self.get("gametype"):
                raise ValueError("the game has no session header to say what is being played")
            raise ValueError(f'the game type is not understood: "{self.get("gametype")[:80]}"')
        title = self.game_type[1] or "Holdem"
        short_deck = title.lower().startswith("six plus")
        hand.game = "short-deck" if short_deck else game_titled(title)
        hand.limit = _LIMITS[self.game_type[2].lower()]
        hand.currency = self._currency()
        if self.tournament:
            hand.tournament = self.get("tournamentcode") or hand.table.rpartition(", ")[2]

    def _currency(self) -> str:
        """<currency> is the account's, which need not be the table's."""
        if self.tournament:
            return TOURNAMENT_CHIPS
        if self.get("mode") not in ("", "real"):
            return PLAY_MONEY
        for code in (
            self.get("tablecurrency"),
            currency_in(self.get("gametype")),
            self.get("currency"),
        ):
            if len(code) == 3 and code.isascii() and code.isupper():
                return code
        return CHIPS

    def stakes(self) -> tuple[int, int]:
        """The blinds, or the bets in fixed limit. A tournament's change, so they are 0."""
        if self.tournament or self.game_type is None:
            return 0, 0
        if self.game_type[3]:
            return amount_of(self.game_type[3]), amount_of(self.game_type[4])
        return amount_of(self.get("smallblind") or "0"), amount_of(self.get("bigblind") or "0")


@lru_cache(maxsize=64)
def session_of(header: str) -> Session:
    return Session(header)


def amount_of(text: str) -> int:
    """Any currency's mark may stand on either side. No amount has three decimal places."""
    if not text:
        raise ValueError("an amount is missing")
    match = _NUMBER.fullmatch(text.strip())
    if match is None:
        raise ValueError(f"{text[:30]!r} is not an amount")
    return parse_local_amount(match[1], _POINT_GROUPS.fullmatch(match[1]) is not None)


def time_of(text: str) -> int | None:
    """No zone is printed, so the time is taken as it stands."""
    match = _DAY_FIRST.match(text)
    if match is None:
        return find_time(text)
    month = int(match[2]) if match[2].isdigit() else month_number(match[2])
    hour, minute, second = int(match[4]), int(match[5]), int(match[6] or "0")
    return utc_seconds(int(match[3]), month, int(match[1]), hour, minute, second)
