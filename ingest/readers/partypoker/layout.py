"""The lines that partypoker and 888 write alike: the table, the seats, the deal and the betting."""

import re
from typing import Final

from ingest.cards import Cards
from ingest.events import (
    ANTE,
    BIG_BLIND,
    CHECK,
    DEAD_BLIND,
    FOLD,
    NOBODY,
    POST,
    Event,
)
from ingest.hand_text import HandText
from ingest.inferences.all_in_from_stack import all_in_from_stack
from ingest.inferences.all_in_posts import name_all_in_posts
from ingest.inferences.winner_shown import show_paid_mucks
from ingest.model import PLAY_MONEY, TOURNAMENT_CHIPS
from ingest.readers.partypoker.words import ALL_IN, BOTH_BLINDS, Move, amount_of, move_of
from ingest.readers.shared.card_lists import card_list
from ingest.readers.shared.text_reader import TextReader, Truncated
from ingest.readers.shared.unknown_lines import may_carry_play
from poker.games import GAMES, STUD_GAMES

TITLE: Final = 0
TERMS: Final = 1
SEATS: Final = 2
PLAY: Final = 3
SUMMARY: Final = 4

_TITLE: Final = re.compile(r"Hand History [Ff]or Game (\w{1,40})")
_BUTTON: Final = re.compile(r"Seat #?(\d{1,2}) is the button\.?$")
_PLAYERS: Final = re.compile(r"Total number of players ?: ?\d{1,2}(?: ?/ ?(\d{1,2}))?")
# A tracker's export has the player's statistics after his stack.
_SEAT: Final = re.compile(
    r"[Ss]eat ?(\d{1,2}): (.{0,100}?) ?\( ?([^()]{1,40})\)(?: - VPIP[^()]{1,200})?"
)
_LEFT_OVER: Final = re.compile(r".{1,100} (?:has (?:left|joined) the table|finished in \d)")
_MONEY_KIND: Final = re.compile(r"\( ?(?:Real|Play|Practice) (?:Money|Play) ?\)", re.IGNORECASE)
_STREET: Final = re.compile(r"\*\* ?([A-Za-z ]{1,30}?) ?\*\*[ :]{0,5}(?:\[([^\[\]]{0,60})\])?")
_HIDES: Final = r"muck(?:s|ed)?|(?:does|did|do)(?: not|n.t) show"
_OWN_CARDS: Final = r"(?: (?:his|her|their|the))?(?: (?:hand|cards))?"
_CARDS: Final = re.compile(
    rf"(?:(show(?:s|ed)?)|{_HIDES}){_OWN_CARDS}:? {{0,3}}\[([^\[\]]{{0,80}})\]"
)
_NO_SHOW: Final = re.compile(rf"(?:{_HIDES}){_OWN_CARDS}\.?")
_STRANGER: Final = re.compile(r"(.{1,40}?) (?:(?:folds|checks)\.?$|(?:calls|bets|raises|posts) )")
_NEXT_GAME: Final = re.compile(r"Game #.{1,40} starts\.")
_CHAT: Final = re.compile(r"(?![Ss]eat \d|\*\*|Dealt to )[^:\[\]]{1,40}:(?: |$)")


class LayoutReader(TextReader):
    """A site supplies `read_terms`, `read_remark` and `conclude`."""

    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.section = TITLE
        self.low = 0  # the header's two figures, if it has them
        self.high = 0
        self.table_size = 10
        self.all_in_posts: list[Event] = []

    def read_terms(self, line: str) -> None:
        """The line under the title: stakes, game and time."""
        raise NotImplementedError

    def read_remark(self, player: int, phrase: str) -> bool:
        """What follows a name, when it is no move and shows no cards."""
        raise NotImplementedError

    def cards_of(self, text: str) -> Cards:
        return card_list(text)

    def read_line(self, line: str) -> None:
        section = self.section
        if section == TITLE:
            title = _TITLE.search(line)
            if title is not None:
                self.hand.hand_id = title[1]
                self.section = TERMS
        elif section == TERMS:
            if not _LEFT_OVER.match(line):  # the last hand's notices can come under the title
                self.section = SEATS
                self.read_terms(line)
        elif section != SEATS or not self.read_heading(line):
            if section == SEATS:
                self.section = PLAY
                self.close_seats()
            if not self.read_player_line(line):
                self.read_dealer_line(line)

    def read_heading(self, line: str) -> bool:
        """The lines down to the last seat. False for the first that follows them."""
        seat = _SEAT.fullmatch(line)
        if seat is not None:
            if not seat[2].strip():
                raise ValueError("a player has no name, so no action can be tied to a seat")
            self.take_seat(int(seat[1]), seat[2].strip(), amount_of(seat[3]))
            return True
        if self.has_seats():
            return self._interrupts_seats(line)
        button, players = _BUTTON.search(line), _PLAYERS.match(line)
        if button is not None and self.hand.game not in STUD_GAMES:
            self.hand.button = int(button[1])
        if line.startswith(("Table ", "Tournament ")):
            self._read_table_line(line)
        elif players is not None:
            self.table_size = int(players[1] or self.table_size)
        elif button is None:
            self.read_notice(line)
        return True

    def _interrupts_seats(self, line: str) -> bool:
        """Chat and notices are written as they come, even between two seats."""
        if may_carry_play(line) and not _CHAT.match(line):
            return False
        below = self.hand_text.text.split("\n", self.builder.line - self.hand_text.line + 1)[-1]
        return _SEAT.fullmatch(below.lstrip("> \n").partition("\n")[0].rstrip()) is not None

    def has_seats(self) -> bool:
        return len(self.hand.seats) > 0

    def take_seat(self, number: int, name: str, stack: int) -> None:
        self.builder.seat(number, name, stack, stack > 0)

    def close_seats(self) -> None:
        """Called once, before the first line of play."""

    def _read_table_line(self, line: str) -> None:
        kind = _MONEY_KIND.search(line)
        self.read_table(line if kind is None else line[: kind.start()].rstrip())
        if self.hand.tournament:
            self.hand.currency = TOURNAMENT_CHIPS
        elif kind is not None and "real" not in kind[0].lower():
            self.hand.currency = PLAY_MONEY

    def read_table(self, text: str) -> None:
        self.hand.table = " ".join(text.removeprefix("Table ").split())

    def read_player_line(self, line: str) -> bool:
        for player, phrase in self.builder.names.readings(line):
            move = move_of(phrase)
            if move is not None:
                self.play(player, move)
                return True
            if self._read_cards(player, phrase) or self.read_remark(player, phrase):
                return True
        return False

    def play(self, player: int, move: Move) -> None:
        builder = self.builder
        kind = move.kind
        if self.section == SUMMARY:
            raise ValueError("a player acts after the summary has begun")
        if kind >= ANTE or kind == BOTH_BLINDS:
            self.post(player, move)
            return
        if kind == ALL_IN and move.amount and not builder.street_name:
            self.all_in_posts.append(builder.pay(ANTE, player, move.amount, True))
            return
        if not builder.street_name:
            raise ValueError("a player acts before the deal")
        if kind == FOLD:
            builder.fold(player)
        elif kind == CHECK:
            builder.add(CHECK, player)
        elif kind == ALL_IN and move.amount:
            builder.all_in(player, move.amount)
        elif kind == ALL_IN:
            all_in_from_stack(builder, player)
        elif move.total:
            builder.raise_adding(player, move.amount, move.total)
        else:
            builder.pay(kind, player, move.amount)

    def post(self, player: int, move: Move) -> None:
        builder = self.builder
        if move.kind == BOTH_BLINDS:
            builder.post_both(player, move.amount)
        elif move.kind == DEAD_BLIND:
            if move.amount:
                builder.pay(DEAD_BLIND, player, move.amount)
            if move.live:
                builder.pay(POST, player, move.live)
        else:
            builder.pay(move.kind, player, move.amount)
            if move.kind == BIG_BLIND and not self.hand.stakes.big_blind:
                self.hand.stakes.big_blind = move.amount  # until `conclude` settles the stakes

    def _read_cards(self, player: int, phrase: str) -> bool:
        builder = self.builder
        if _NO_SHOW.fullmatch(phrase):
            if builder.states[player].took_part:
                builder.does_not_show(player)
            return True
        listed = _CARDS.match(phrase)
        if listed is None:
            return False
        cards = self.cards_of(listed[2])
        if self.hand.game in STUD_GAMES:
            cards = tuple([card for card in cards if card not in builder.boards[0]])
        self.play_is_over |= not builder.states[player].folded
        if listed[1]:
            builder.show(player, cards)
        else:
            builder.check_held(player, cards)
            builder.muck(player, cards)
        return True

    def read_dealer_line(self, line: str) -> None:
        street = _STREET.fullmatch(line)
        if street is not None:
            if not self.builder.street_name:
                name_all_in_posts(self.builder, self.all_in_posts)
            self.read_street(street[1].lower(), street[2] or "")
        elif line.startswith("Dealt to ") and line.endswith("]"):
            name, _, cards = line[9:-1].rpartition("[")
            self._deal(self.builder.player(name.strip()), self.cards_of(cards))
        else:
            self.read_notice(line)

    def read_street(self, title: str, cards: str) -> None:
        if title == "summary":
            self.section, self.play_is_over = SUMMARY, True
            return
        names = GAMES[self.hand.game].street_names
        name = title.removeprefix("dealing ").removesuffix(" street")
        if name == "down cards" or (name == "dealing" and self.hand.game in STUD_GAMES):
            name = names[0]
        elif name == "river":
            name = names[-1]
        if name not in names or not title.startswith("dealing"):
            raise ValueError("this game has no such street")
        self.builder.street(name)
        if cards:
            self.builder.board(self.cards_of(cards))
        elif name in ("flop", "turn", "river"):
            raise ValueError("the street's cards are missing")

    def _deal(self, player: int, cards: Cards) -> None:
        if not self.builder.street_name:
            raise ValueError("cards are dealt before the deal has begun")
        if self.hand.game in STUD_GAMES:
            self.builder.deal_stud(player, (), cards)
        else:
            self.builder.deal(player, cards)

    def read_notice(self, line: str) -> None:
        """A line that nothing else claimed."""
        names = self.builder.names
        if _CHAT.match(line) or _NEXT_GAME.fullmatch(line) or names.leading(line, ":")[0] != NOBODY:
            return
        if may_carry_play(line):
            stranger = _STRANGER.match(line)
            if stranger is not None and names.find(stranger[1]) == NOBODY:
                raise ValueError(f"{stranger[1]} is not in the seat list")
        if line.startswith(("**", "Dealt")) and not self.play_is_over:
            raise ValueError("this line is not understood")
        self.pass_over(line)

    def check_complete(self) -> None:
        """Raise Truncated unless the pot was awarded."""
        if not self.builder.total_won():
            raise Truncated("the hand stops before the pot is awarded")
        show_paid_mucks(self.builder)
