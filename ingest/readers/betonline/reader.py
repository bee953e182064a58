"""Reads a BetOnline hand, in which the awards, and sometimes board cards, are in the summary."""

import re
from typing import Final

from ingest.cards import Cards
from ingest.events import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    NOBODY,
    POST,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
)
from ingest.hand_text import HandText
from ingest.inferences.game_from_cards import game_from_cards
from ingest.inferences.left_table import forfeit_on_leaving
from ingest.inferences.limit_from_bets import limit_from_bets
from ingest.inferences.partial_payout import settle_from_pots
from ingest.inferences.seats_reversed import reversed_seat
from ingest.inferences.sitting_out import leave_out_idle_players
from ingest.inferences.stack_unlisted import forget_empty_stacks
from ingest.inferences.stakes_from_posts import stakes_as_announced
from ingest.inferences.unprinted_checks import check_up_to
from ingest.inferences.unprinted_dead_blind import post_dead
from ingest.model import AWARDS, POT_LIMIT, RAKE_STATED, SILENT_RETURNS
from ingest.readers.betonline.header import read_header
from ingest.readers.pokerstars.streets import read_street
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.card_lists import bracketed, card_list, joined
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import TextReader, Truncated

_SUM: Final = r"\$?(\d[\d.,]{0,20}\d|\d)"
_TABLE: Final = re.compile(r"Table (?:'(.*)'.{0,40}|(.*?) (?:\(\w+ Money\) )?)Seat #(\d\d?) is .*")
_SEAT: Final = re.compile(rf"Seat (\d\d?): (.+) \({_SUM} in [Cc]hips\)(.{{0,40}})")
_STREET: Final = re.compile(r"\*\*\* ([A-Z ]{1,20}) \*\*\*(.{0,60})")
_DEAL: Final = re.compile(r"Dealt [Tt]o (.+) \[(.{0,30})\]")
_RETURN: Final = re.compile(rf"Uncalled bet \({_SUM}\) returned to (.+)")
_PAYS: Final = re.compile(rf"([a-z ]{{4,30}}?) {_SUM}(?: to {_SUM})?( and is all.in)?")
_KINDS: Final = {
    "calls": CALL, "bets": BET, "raises": RAISE, "ante processed": ANTE, "posts ante": ANTE,
    "posts the ante": ANTE, "posts small blind": SMALL_BLIND, "posts big blind": BIG_BLIND,
    "post now": POST, "post dead": POST, "straddle": STRADDLE, "posts straddle": STRADDLE,
}  # fmt: skip
_NOTICE: Final = re.compile(
    r'.{1,60}(?: said,? ".*| has left the table| joins the table at seat #\d+| sits (?:out|in)'
    r"| (?:is|has) (?:sitting out|disconnected|connected|reconnected|timed out|returned))"
)
_POT: Final = re.compile(rf"Total [Pp]ot {_SUM}(?: ?\| Rake {_SUM})?")
_RESULT: Final = re.compile(r"Seat \d\d?: (.+)")
_WON: Final = re.compile(rf"(?:won|collected) \({_SUM}\)")


class BetOnlineReader(TextReader):
    def __init__(self, hand_text: HandText) -> None:
        super().__init__(hand_text, "betonline")
        self.hand.records = AWARDS | RAKE_STATED | SILENT_RETURNS
        self.sizes = (0, 0)
        self.downward = False  # the older layout, in which play goes down the seat numbers
        self.pots: list[tuple[int, int, int]] = []  # each pot net of rake, a rake, and the line
        self.reprinting = False
        self.left: list[tuple[int, int, int]] = []  # who left, after how many events, and the line

    def read_line(self, line: str) -> None:
        hand, builder = self.hand, self.builder
        if not hand.hand_id:
            self.sizes = read_header(line, hand)
        elif (pot := _POT.match(line)) is not None:
            self._read_pot(parse_amount(pot[1]), parse_amount(pot[2] or "0"))
        elif self.play_is_over:
            self._read_summary(line)
        elif not hand.seats and (table := _TABLE.fullmatch(line)) is not None:
            self.downward = table[1] is None
            hand.table, hand.button = table[1] or table[2] or "", self._number(table[3])
        elif (seat := _SEAT.fullmatch(line)) is not None:
            playing = bool(hand.tournament) and "Sitting" not in seat[4]
            builder.seat(self._number(seat[1]), seat[2], parse_amount(seat[3]), playing)
        elif (street := _STREET.fullmatch(line)) is not None:
            self._fill_in_checks(NOBODY)
            if street[1] == "SUMMARY":
                self.play_is_over = True
            elif street[1] != "SHOW DOWN":  # the rest of the board may be still to come
                read_street(builder, street[1], street[2].strip())
        elif (deal := _DEAL.fullmatch(line)) is not None:
            if deal[2].strip():
                builder.deal(builder.player(deal[1]), card_list(deal[2]))
        elif (returned := _RETURN.fullmatch(line)) is not None:
            builder.give_back(builder.player(returned[2]), parse_amount(returned[1]))
        elif (leaver := builder.names.find(line.removesuffix(" has left the table"))) != NOBODY:
            self.left.append((leaver, len(hand.events), builder.line))
        elif not (self._read_action(line) or _NOTICE.fullmatch(line)):
            if line.startswith("Unknown player"):
                raise ValueError("the site has lost the name and the seat of a player")
            self.pass_over(line)

    def _fill_in_checks(self, actor: int) -> None:
        if self.hand.limit == POT_LIMIT and self.builder.boards[0]:
            check_up_to(self.builder, actor)

    def _number(self, seat: str) -> int:
        return reversed_seat(self.hand, int(seat)) if self.downward else int(seat)

    def _read_action(self, line: str) -> bool:
        names = self.builder.names
        readings = names.readings(line, ": ") + names.readings(line)
        return any(self._act(player, phrase.lower().rstrip(".")) for player, phrase in readings)

    def _act(self, player: int, phrase: str) -> bool:
        builder = self.builder
        if phrase.startswith(("folds", "checks", "bets ")):
            self._fill_in_checks(player)
        if phrase == "folds":
            builder.fold(player)
        elif phrase == "checks":
            builder.add(CHECK, player)
        elif phrase.startswith("shows "):
            builder.show(player, self._own(card_list(phrase[6:].partition("(")[0].strip("[] "))))
        elif phrase.startswith("mucks"):
            builder.muck(player, joined(bracketed(phrase)))
        elif (pays := _PAYS.fullmatch(phrase)) is None or pays[1] not in _KINDS:
            return False
        else:
            self._pay(player, pays[1], parse_amount(pays[2]), pays[3] or "", bool(pays[4]))
        return True

    def _pay(self, player: int, verb: str, amount: int, total: str, all_in: bool) -> None:
        if total:
            self.builder.raise_adding(player, amount, parse_amount(total), all_in)
        elif verb == "post dead":
            post_dead(self.builder, player, amount, self.sizes[0])
        elif amount or _KINDS[verb] != ANTE:
            self.builder.pay(_KINDS[verb], player, amount, all_in)

    def _own(self, cards: Cards) -> Cards:
        """The older layout shows a winner's best five cards, the board's among them."""
        if self.downward and len(cards) == 5:
            return tuple([card for card in cards if card not in self.builder.boards[0]])
        return cards

    def _read_summary(self, line: str) -> None:
        builder = self.builder
        result = _RESULT.fullmatch(line)
        player, words = builder.names.leading(result[1] + " ") if result else (NOBODY, "")
        if line.startswith("Board ["):
            self.reprinting = True
            self._read_board(joined(bracketed(line)))
        elif player != NOBODY:
            self._read_result(player, words)
        elif not (_NOTICE.fullmatch(line) or (" shows " in line and self._read_action(line))):
            self.pass_over(line)

    def _read_pot(self, won: int, rake: int) -> None:
        """Each pot has a line. After the board's, they are all being printed a second time."""
        if self.reprinting:
            self.pots, self.reprinting = [], False
        self.pots.append((won, rake, self.builder.line))

    def _read_board(self, cards: Cards) -> None:
        builder = self.builder
        for name, start, end in (("flop", 0, 3), ("turn", 3, 4), ("river", 4, 5)):
            if len(builder.boards[0]) == start and len(cards) >= end and builder.still_in() > 1:
                builder.street(name)
                builder.board(cards[start:end])
        builder.check_board(cards)

    def _read_result(self, player: int, words: str) -> None:
        builder = self.builder
        if "[" in words:
            builder.reveal(player, self._own(bracketed(words)[0]), " " + words)
        for amount in [parse_amount(figure) for figure in _WON.findall(words)]:
            if amount:
                builder.award(player, amount)

    def conclude(self) -> None:
        hand, builder = self.hand, self.builder
        if not self.pots or not builder.total_won():
            raise Truncated("the hand stops before its summary names a winner")
        for player, at, line in reversed(self.left):
            forfeit_on_leaving(builder, player, at, line)
        leave_out_idle_players(builder)
        forget_empty_stacks(builder)
        for player, state in enumerate(builder.states):
            if state.took_part:
                builder.does_not_show(player)
        _, rake, builder.line = self.pots[-1]
        settle_from_pots(builder, [pot[0] for pot in self.pots], rake)
        game_from_cards(hand)
        if not hand.limit:
            limit_from_bets(hand, self.sizes[1])
        if hand.tournament or not self.sizes[1]:
            stakes_as_announced(builder, *self.sizes)
        else:
            stakes_from_pair(builder, *self.sizes)
