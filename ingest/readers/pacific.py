"""888poker and its skins. The layout is partypoker's, with the awards under a summary."""

import re
from typing import Final

from ingest.cards import RANKS, SUITS, Cards
from ingest.events import ANTE, BIG_BLIND, FOLD, SMALL_BLIND
from ingest.hand_text import HandText, SetAside
from ingest.inferences.card_language import cards_by_spelling
from ingest.inferences.uncalled_bet_from_awards import returned_as_last_award
from ingest.model import (
    AWARDS,
    FIXED_LIMIT,
    NO_LIMIT,
    PLAY_MONEY,
    POT_LIMIT,
    SILENT_RETURNS,
    SMALL_BLIND_ON_BUTTON,
    Hand,
)
from ingest.money import CENT
from ingest.readers.partypoker.layout import SUMMARY, LayoutReader
from ingest.readers.partypoker.words import Move, amount_of, game_in
from ingest.readers.shared.amounts import currency_in
from ingest.readers.shared.card_lists import card_list
from ingest.readers.shared.clock import utc_seconds
from ingest.readers.shared.dealing import first_street
from ingest.readers.shared.posted_stakes import whole_blind
from ingest.readers.shared.text_reader import Unsupported
from poker.games import STUD_GAMES

_TERMS: Final = re.compile(r"([^/]{1,30})/([^/]{1,30}?) Blinds (.{1,100}?) ?- ?\*\*\*(.{0,60})")
_TIME: Final = re.compile(r"(\d\d?)[ ./-](\d\d?)[ ./-](\d{4}) (\d\d?):(\d\d):(\d\d)")
_TOURNAMENT: Final = re.compile(r"Tournament #(\d{1,20})(?:.{0,200}?Table (#\d{1,6}))?")
_SIZE: Final = re.compile(r" \d{1,2} Max$")
_COLLECTED: Final = re.compile(r"(?:collected|collects?|wins|won) \[([^\[\]]{1,40})\]\.?")
_BEST_FIVE: Final = re.compile(r"\((?:Hi|Lo): [^()]{0,80}\)")
_DEAL: Final = "** Dealing down cards"
_PLAYED: Final = re.compile(r"Dealt to |Tournament #| (?:calls|raises|bets) \[")
_CARD_LIST: Final = re.compile(r"\[ ((?:10|[2-9]|[^\W\d])[^\d\s,.$€£\[\]][^\[\]]{0,80}) \]")
_ENGLISH: Final = frozenset([rank + suit for rank in RANKS for suit in SUITS])
# At these sites a `c` may be hearts, even in a hand whose cards all read as English.
_ROMANCE_SITE: Final = re.compile(r"888\w{0,10}\.(?:es|fr|it|pt)\b")


class PacificReader(LayoutReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        text = hand_text.text
        words = set(" ".join(_CARD_LIST.findall(text)).replace(",", " ").split())
        english = words <= _ENGLISH and _ROMANCE_SITE.search(text, 0, 200) is None
        self.spellings = {} if english else cards_by_spelling(self.hand, words)

    def read_terms(self, line: str) -> None:
        hand = self.hand
        terms = _TERMS.fullmatch(line)
        if terms is None:
            raise ValueError("the header gives no stakes and game")
        time = _TIME.search(terms[4])
        if time is not None:
            day, month, year, hour, minute, second = [int(part) for part in time.groups()]
            hand.started_at = utc_seconds(year, month, day, hour, minute, second)
        hand.game = game_in(terms[3])
        limit = terms[3].lower().replace("-", " ")
        hand.limit = (
            NO_LIMIT if "no limit" in limit else POT_LIMIT if "pot limit" in limit else FIXED_LIMIT
        )
        hand.currency = currency_in(terms[2]) or PLAY_MONEY
        hand.records = AWARDS | SILENT_RETURNS | SMALL_BLIND_ON_BUTTON
        self.low, self.high = amount_of(terms[1]), amount_of(terms[2])

    def read_table(self, text: str) -> None:
        tournament = _TOURNAMENT.match(text)
        if tournament is None:
            super().read_table(_SIZE.sub("", text))
        else:
            self.hand.tournament, self.hand.table = tournament[1], tournament[2] or ""

    def cards_of(self, text: str) -> Cards:
        words = text.replace(",", " ").split() if self.spellings else []
        if words and all([word in self.spellings for word in words]):
            return tuple([self.spellings[word] for word in words])
        return card_list(text)

    def play(self, player: int, move: Move) -> None:
        builder = self.builder
        if move.kind == FOLD and self._declines_blind(player):
            self.hand.seats[player].dealt_in = False
            return
        if not builder.street_name and 0 <= move.kind < ANTE and _DEAL not in self.hand_text.text:
            builder.street(first_street(self.hand.game))  # as observed
        super().play(player, move)

    def _declines_blind(self, player: int) -> bool:
        """If all decline the big blind, the line for the deal is printed although none is made."""
        text, builder = self.hand_text.text, self.builder
        if builder.states[player].took_part:
            return False
        if self.hand.stakes.big_blind:
            return not builder.street_name and _DEAL in text
        return not builder.street_name or _PLAYED.search(text) is None

    def read_remark(self, player: int, phrase: str) -> bool:
        collected = _COLLECTED.fullmatch(phrase)
        if collected is None or self.section != SUMMARY:
            return False
        self.builder.award(player, amount_of(collected[1]))
        return True

    def read_notice(self, line: str) -> None:
        if not _BEST_FIVE.fullmatch(line):
            super().read_notice(line)

    def conclude(self) -> None:
        self.check_complete()
        if self._is_forced_all_in():
            raise Unsupported("the tournament's time ran out, and every player was put all-in")
        self._set_stakes()
        returned_as_last_award(self.builder)

    def _is_forced_all_in(self) -> bool:
        kinds = [event.kind for event in self.hand.events]
        states = [state for state in self.builder.states if state.took_part]
        unblinded = SMALL_BLIND not in kinds and BIG_BLIND not in kinds
        return ANTE in kinds and unblinded and all([state.all_in for state in states])

    def _set_stakes(self) -> None:
        """The header's first figure is half the second, rounded down, whatever is really posted."""
        hand = self.hand
        stakes, big = hand.stakes, self.high
        if hand.limit == FIXED_LIMIT:
            stakes.small_bet = big
            stakes.big_bet = 25 * CENT if big == 12 * CENT else 2 * big
        if hand.game not in STUD_GAMES:
            small = whole_blind(self.builder, SMALL_BLIND)
            uneven = 5 * small == 2 * big or (hand.limit == FIXED_LIMIT and 3 * small == big)
            stakes.small_blind = small if uneven and not hand.tournament else self.low
            stakes.big_blind = big


def parse(hand_text: HandText) -> Hand | SetAside:
    return PacificReader(hand_text, "888").read()
