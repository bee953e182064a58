"""Reads one hand of a PokerNow CSV log."""

import json
import re
from typing import Final

from ingest.cards import Cards
from ingest.events import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    DEAD_BLIND,
    FOLD,
    NOBODY,
    POST,
    RAISE,
    SIDE_PAYMENT,
    SMALL_BLIND,
    STRADDLE,
)
from ingest.hand_text import HandText, SetAside
from ingest.inference import PassedOver
from ingest.inferences.limit_from_bets import limit_from_bets
from ingest.inferences.owner_from_cards import OWNER_FROM_CARDS, OWNER_UNKNOWN
from ingest.inferences.stakes_from_posts import stakes_as_announced
from ingest.model import STACK_CHANGES, TOURNAMENT_CHIPS, UNSTATED, Hand
from ingest.readers.pokernow.inherited import EVERYONE, Inherited, hand_id_of
from ingest.readers.pokernow.play import Play
from ingest.readers.pokernow.rows import PLAYER, STACKS, START, Row, in_order, logs_in
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.card_lists import card_list
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.document_reader import DocumentReader
from ingest.readers.shared.game_titles import LIMITS, game_titled
from ingest.readers.shared.text_reader import NOT_UNDERSTOOD, Truncated
from ingest.readers.shared.unknown_lines import may_carry_play

_SUM: Final = r"(\d[\d.,]{0,20}\d|\d)"
_SUITS: Final = str.maketrans("♣♦♥♠", "cdhs", "\ufe0f")
_PLAYER: Final = re.compile(PLAYER + r"(?= |\.?$|\))")
_GAME: Final = re.compile(r"(?i)(No|Pot|Fixed) Limit ([^()]{1,60}?) ?(?:[()]|--|$)")
_SEAT: Final = re.compile(rf"#(\d{{1,3}}) {PLAYER} \({_SUM}\)")
_BOARD: Final = re.compile(
    r"(?i)(flop|turn|river)(?: \((second|third) (?:run|board)\))?: ([^\[]{0,60})\[(.{1,40})\]"
)
_RETURN: Final = re.compile(rf"Uncalled bet of {_SUM} returned to ")
_PAYS: Final = re.compile(
    rf"(?:posts an? )?([a-z ]{{3,30}}?)(?: of| to| with)? {_SUM}((?: and go all in| \([a-z ]+\))*)"
)
_KINDS: Final = {
    "calls": CALL, "bets": BET, "bet": BET, "raises": RAISE, "ante": ANTE, "straddle": STRADDLE,
    "big blind ante": ANTE, "small blind": SMALL_BLIND, "big blind": BIG_BLIND,
    "missed big blind": POST, "missing big blind": POST,
    "missing small blind": DEAD_BLIND, "missed small blind": DEAD_BLIND,
}  # fmt: skip
_BOUNTY: Final = re.compile(rf"(paid|collected) {_SUM} (?:for|from) the .{{1,30}} bounty.*")
_AWARD: Final = re.compile(rf"(?:collected {_SUM} from pot|(?:gained|wins) {_SUM})(?: with .+)?")
_OLD_SHOW: Final = re.compile(r"\(hand: ([^()]{1,40})\)")
_NOTICES: Final = (
    "The player ", "The admin ", "The game", "WARNING", "Game Config", "Dead Small Blind",
    "Dead Big Blind", "Undealt cards", "The board will", "Remaining players", "All players in hand",
    "Some players choose", "Asking to busted", "Waiting for", "The tournament", "The room",
    "Game entering",
)  # fmt: skip
_REMARKS: Final = ("chooses to", "will be playing")
_RUNS: Final = {"": 0, "second": 1, "third": 2}


def _cards(text: str) -> Cards:
    return card_list(text.translate(_SUITS))


def _seconds(at: str) -> int | None:
    """The site writes UTC; a copy that has been through another program may have an offset."""
    offset = re.search(r"[+-]\d\d:\d\d$", at)
    return find_time(at[:19], offset[0] if offset else "UTC")


class LogReader(DocumentReader):
    def __init__(self, hand_text: HandText) -> None:
        super().__init__(hand_text, "pokernow")
        self.inherited = Inherited(*json.loads(hand_text.context))
        self.play = Play(self.builder)
        self.by_id: dict[str, int] = {}
        self.header = ""
        self.ended = False

    def build(self) -> Hand:
        logs = logs_in(self.hand_text.text, self.hand_text.line)
        for row in in_order([row for log in logs for row in log], self.inherited.oldest_first):
            self.builder.line, self.reading = row.line, row.entry
            if START.match(row.entry):
                if self.header:
                    break
                self._read_header(row)
            elif self.header:
                self._read_entry(row.entry)
        self.reading = ""
        if not self.ended:
            if not self.builder.money_adds_up():
                raise Truncated("the log stops before the hand ends")
            self.play.close()
        inherited = self.inherited
        stakes_as_announced(self.builder, inherited.small_blind, inherited.big_blind)
        return self.builder.finish()

    def _read_header(self, row: Row) -> None:
        hand, self.header = self.hand, row.entry
        hand.hand_id, hand.line, hand.table = hand_id_of(row), row.line, self.inherited.table
        hand.number = int(re.findall(r"\d+", row.entry)[0])
        hand.started_at = _seconds(row.at)
        hand.records |= STACK_CHANGES
        if self.inherited.tournament:
            hand.tournament, hand.currency = hand.table, TOURNAMENT_CHIPS
        game = _GAME.search(row.entry.partition("(dealer:")[0])
        if game is None:
            hand.game = "holdem"  # the only game before headers named one
            limit_from_bets(hand, 0)
            return
        hand.limit = LIMITS[game[1].lower() + " limit"]
        title = re.sub(r"(?i) 8 or better", "", game[2])
        hand.game = game_titled(re.sub(r"(?i)Omaha ([56])(?: cards?)?", r"\1 Card Omaha", title))

    def _read_entry(self, entry: str) -> None:
        builder = self.builder
        if entry.startswith('"') and (actor := _PLAYER.match(entry)) is not None:
            phrase = entry[actor.end() :].strip()
            if not (phrase.startswith(_REMARKS) or self._read_phrase(actor, phrase)):
                self._pass_over(entry, phrase)
        elif (board := _BOARD.fullmatch(entry)) is not None:
            run = _RUNS[(board[2] or "").lower()]
            self.play.board(board[1].lower(), run, _cards(board[4]), _cards(board[3]))
        elif (returned := _RETURN.match(entry)) is not None:
            self.play.begin()
            player = self._player(_PLAYER.match(entry, returned.end()))
            builder.give_back(player, parse_amount(returned[1]))
        elif entry.startswith(STACKS):
            self._read_seats(entry)
        elif entry.startswith("Your hand is "):
            self._read_own_cards(entry)
        elif entry.startswith("-- ending hand"):
            self.reading, self.ended = "", True
            self.play.close()
        elif not entry.startswith(_NOTICES):
            self._pass_over(entry, _PLAYER.sub("", entry))

    def _read_seats(self, entry: str) -> None:
        hand, line = self.hand, self.builder.line
        listed = sorted([(int(s[1]), s[2], s[3], s[4]) for s in _SEAT.finditer(entry)])
        if hand.seats or _SEAT.sub("", entry.partition(":")[2]).strip("| "):
            raise ValueError(NOT_UNDERSTOOD)
        self.play.seat([(s[0], s[1], s[2], parse_amount(s[3]), line) for s in listed])
        changes = self.inherited.changes
        for player, (_, name, player_id, _) in enumerate(listed):
            self.by_id[player_id] = player
            seat = hand.seats[player]
            change = None if EVERYONE in changes else changes.get(name, 0)
            seat.kept = UNSTATED if change is None else max(seat.stack - change, UNSTATED)
        dealer = _PLAYER.search(self.header)
        if dealer is not None and self._find(dealer) != NOBODY:
            hand.button = hand.seats[self._find(dealer)].number

    def _read_own_cards(self, entry: str) -> None:
        cards = _cards(entry.removeprefix("Your hand is ").rstrip("."))
        seated = [self.by_id[owner] for owner in self.inherited.owners if owner in self.by_id]
        if len(seated) == 1:
            self.play.dealt = (seated[0], cards, self.builder.line)
            self.play.deal_inferred = self.hand.infer(OWNER_FROM_CARDS)
        else:
            self.hand.infer(OWNER_UNKNOWN)

    def _find(self, label: re.Match[str]) -> int:
        """By name too, since logging in changes a player's id, even in mid-hand."""
        return self.by_id.get(label[2], self.builder.names.find(label[1]))

    def _player(self, label: re.Match[str] | None) -> int:
        player = NOBODY if label is None else self._find(label)
        if player == NOBODY:
            raise ValueError("this player is not in the list of stacks")
        return player

    def _read_phrase(self, actor: re.Match[str], phrase: str) -> bool:
        play = self.play
        if phrase in ("folds", "checks"):
            play.act(FOLD if phrase == "folds" else CHECK, self._player(actor))
        elif phrase.startswith("shows a "):
            play.show(self._player(actor), _cards(phrase[8:].rstrip(".")))
        elif (bounty := _BOUNTY.fullmatch(phrase)) is not None:
            sign = -1 if bounty[1] == "paid" else 1
            self.builder.add(SIDE_PAYMENT, self._player(actor), sign * parse_amount(bounty[2]))
        elif (award := _AWARD.fullmatch(phrase)) is not None:
            if (shown := _OLD_SHOW.search(phrase)) is not None:
                play.show(self._player(actor), _cards(shown[1]))
            play.award(self._player(actor), parse_amount(award[1] or award[2]))
        elif (pays := _PAYS.fullmatch(phrase)) is not None and pays[1] in _KINDS:
            player, amount, all_in = self._player(actor), parse_amount(pays[2]), "all in" in pays[3]
            if "bomb pot" in pays[3]:
                play.pay_bomb(player, amount, all_in)
            else:
                play.act(_KINDS[pays[1]], player, amount, all_in)
        else:
            return False
        return True

    def _pass_over(self, entry: str, words: str) -> None:
        """`words` is the entry without its players' names."""
        about_chips = entry.startswith('"') and re.search(r"\d", words) is not None
        if not self.ended and (about_chips or may_carry_play(words) or re.search("[♣♦♥♠]", words)):
            raise ValueError(NOT_UNDERSTOOD)
        self.hand.passed_over += (PassedOver(self.builder.line, entry[:160], ""),)


def parse(hand_text: HandText) -> Hand | SetAside:
    return LogReader(hand_text).read()
