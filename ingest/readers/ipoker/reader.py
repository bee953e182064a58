"""One <game>: its players, its rounds and what each player won."""

import re
from typing import Final

from ingest import events as ev
from ingest.cards import UNKNOWN, Cards, parse_card
from ingest.hand_text import HandText
from ingest.inferences.all_in_posts import name_all_in_posts
from ingest.inferences.cap_from_play import cap_from_play, names_a_cap
from ingest.inferences.game_from_cards import game_from_cards
from ingest.inferences.shown_from_deal import show_as_dealt
from ingest.inferences.stakes_from_bets import stud_stakes_from_play
from ingest.inferences.stakes_from_posts import stakes_from_posts
from ingest.inferences.uncalled_bet_from_awards import returned_if_too_much_for_rake, uncalled_bet
from ingest.model import AWARDS, FIXED_LIMIT, SILENT_RETURNS, UNSTATED, UP_CARDS, Hand
from ingest.readers.ipoker.markup import BROKEN, Tag, tags_in
from ingest.readers.ipoker.payout import Raised, pay
from ingest.readers.ipoker.session import amount_of, session_of, time_of
from ingest.readers.shared.amounts import small_number
from ingest.readers.shared.bomb_pots import refuse_bomb_pot
from ingest.readers.shared.dealing import deal_stud_in_order, first_street
from ingest.readers.shared.document_reader import DocumentReader
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import Truncated, Unsupported
from poker.games import DRAW_GAMES, GAMES, STUD_GAMES

_FOLD: Final = "0"
_CHECK: Final = "4"
_ALL_IN: Final = "7"
_RAISE_TO: Final = "23"
_SITS_OUT_OR_IN: Final = ("8", "9")
_POSTS: Final = {"1": ev.SMALL_BLIND, "2": ev.BIG_BLIND, "15": ev.ANTE}
_ADDS: Final = {"3": ev.CALL, "5": ev.BET, "6": ev.RAISE, "16": ev.BRING_IN}
_PROTECTED: Final = "DP"  # as the sum of an all-in: disconnection protection
_UNCLOSED: Final = "the game stops short, and its <game> element is never closed"
_ALIAS: Final = re.compile(r"Player \d{1,2}")  # at an anonymous table


class Round:
    def __init__(self, tag: Tag) -> None:
        self.tag = tag
        self.cards: list[Tag] = []
        self.actions: list[Tag] = []


class IpokerReader(DocumentReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self._session = session_of(hand_text.context)
        self._general: dict[str, str] = {}
        self._seated: list[Tag] = []
        self._rounds: list[Round] = []
        self._raised: Raised = []

    def build(self) -> Hand:
        builder, hand = self.builder, self.hand
        tags = tags_in(self.hand_text.text, self.hand_text.line)
        hand.hand_id = tags[0].get("gamecode") if tags else ""
        self._session.describe(hand)
        if hand.game in DRAW_GAMES:
            raise Unsupported("this network's draw games are not audited")
        ending = self.hand_text.text.rstrip()
        if not ending.endswith(("</game>", "</round>", "</session>")):
            raise Truncated(_UNCLOSED)
        for tag in tags:
            self._file(tag)
        hand.started_at = time_of(self._general.get("startdate", ""))
        hand.records = AWARDS | UP_CARDS
        self._seat()
        self._play()
        self._settle_stakes()
        self._pay_out()
        if not ending.endswith("</game>") and not self._is_played_out():
            builder.line = tags[-1].line
            raise Truncated(_UNCLOSED)
        hand.hero = builder.names.find(self._session.get("nickname"))
        builder.finish()
        self._leave_out_those_who_only_anted()
        return hand

    def _is_played_out(self) -> bool:
        """A live table's file lacks its last closing tags, although the game is whole."""
        last = GAMES[self.hand.game].street_names[-1]
        return self.builder.still_in() < 2 or self.builder.street_name == last

    def _point_at(self, tag: Tag) -> None:
        self.builder.line, self.reading = tag.line, tag.source

    def _file(self, tag: Tag) -> None:
        self._point_at(tag)
        if tag.name == "round":
            self._rounds.append(Round(tag))
        elif tag.name == "player":
            if tag.get("name"):  # an empty seat has none
                self._seated.append(tag)
        elif tag.name == "action" and self._rounds:
            self._rounds[-1].actions.append(tag)
        elif tag.name == "cards" and self._rounds:
            self._rounds[-1].cards.append(tag)
        elif tag.name == BROKEN or "player" in tag.attributes or "type" in tag.attributes:
            raise ValueError("this markup is not understood")
        else:
            self._general.setdefault(tag.name, tag.text)

    def _seat(self) -> None:
        for tag in self._seated:
            self._point_at(tag)
            number = _number(tag, "seat")
            stack = amount_of(tag.get("chips")) if tag.get("chips") else UNSTATED
            seat = self.builder.seat(number, tag.get("name"), stack, False)
            seat.anonymous = _ALIAS.fullmatch(seat.name) is not None
            if tag.get("dealer") == "1" and self.hand.game not in STUD_GAMES:
                self.hand.button = number

    def _play(self) -> None:
        builder = self.builder
        stud = self.hand.game in STUD_GAMES
        streets = GAMES[self.hand.game].street_names
        for round_ in self._rounds:
            self._point_at(round_.tag)
            street = _number(round_.tag, "no") - (2 if stud else 1)
            turns = self._post(round_, street)
            if not (turns or round_.cards):
                continue
            self._point_at(round_.tag)
            if street >= len(streets):
                raise ValueError("there are more rounds than the game has")
            if not builder.street_name:
                self._begin()
            if street > 0:
                refuse_bomb_pot(builder)
                builder.street(streets[street])
            for tag in round_.cards:
                self._deal(tag)
            for tag in turns:
                self._turn(tag)
        self.reading = ""
        if not builder.street_name:
            raise Truncated("the hand stops before the deal")

    def _begin(self) -> None:
        """A small blind out of position is live, unless its poster adds a big blind to it."""
        builder, posts = self.builder, self.hand.events
        smalls = [post for post in posts if post.kind == ev.SMALL_BLIND]
        builder.street(first_street(self.hand.game))
        for small in smalls:
            state = builder.states[small.player]
            if small.kind == ev.DEAD_BLIND and not state.bet:
                small.kind, state.bet = ev.POST, small.amount

    def _post(self, round_: Round, street: int) -> list[Tag]:
        """Record the round's antes and blinds, and return its other actions in order."""
        numbered: list[tuple[int, int]] = []
        for at, tag in enumerate(round_.actions):
            self._point_at(tag)
            numbered.append((_number(tag, "no"), at))
        turns: list[Tag] = []
        all_ins: list[ev.Event] = []
        for _, at in sorted(numbered):
            tag = round_.actions[at]
            self._point_at(tag)
            code, amount = tag.get("type"), _sum(tag)
            if not amount and (code in _SITS_OUT_OR_IN or (street < 0 and code == _FOLD)):
                continue  # a fold before the deal declines a blind
            if street > 0 or not (code in _POSTS or (street < 0 and code == _ALL_IN)):
                turns.append(tag)
                continue
            player = self.builder.player(tag.get("player"))
            if code in _POSTS:
                self._pay_post(_POSTS[code], player, amount)
            else:
                all_ins.append(self.builder.pay(ev.ANTE, player, amount, True))
        name_all_in_posts(self.builder, all_ins)
        return turns

    def _pay_post(self, kind: int, player: int, amount: int) -> None:
        """A returning player's big blind may have a dead small blind in the same sum."""
        builder = self.builder
        bigs = [event.amount for event in self.hand.events if event.kind == ev.BIG_BLIND]
        if kind == ev.BIG_BLIND and bigs and not self._session.tournament:
            low, high = self._session.stakes()
            big = low if self.hand.limit == FIXED_LIMIT and bigs[0] <= low else high
            if big < amount <= 2 * big:
                builder.pay(ev.DEAD_BLIND, player, amount - big)
                kind, amount = ev.POST, big
        builder.pay(kind, player, amount)

    def _deal(self, tag: Tag) -> None:
        builder = self.builder
        self._point_at(tag)
        cards = _cards(tag.text)
        if not tag.get("player"):
            builder.board(cards, run=_run(tag))
            return
        player = builder.player(tag.get("player"))
        if not cards:
            return
        if self.hand.game in STUD_GAMES:
            deal_stud_in_order(builder, player, cards)
        else:
            builder.deal(player, cards)

    def _turn(self, tag: Tag) -> None:
        builder = self.builder
        self._point_at(tag)
        player = builder.player(tag.get("player"))
        code, amount = tag.get("type"), _sum(tag)
        if code == _FOLD and not amount:
            builder.fold(player)
        elif code == _CHECK and not amount:
            builder.add(ev.CHECK, player)
        elif code == _RAISE_TO:
            self._raised.append((player, builder.states[player].bet))
            builder.pay_to(ev.RAISE, player, amount)
        elif code == _ALL_IN and not amount and builder.stack_left(player):
            builder.protect(player)
        elif code == _ALL_IN:
            self._all_in(player, amount)
        elif code in _ADDS:
            builder.pay(_ADDS[code], player, amount)
        else:
            raise ValueError("this action is not understood")

    def _all_in(self, player: int, amount: int) -> None:
        builder = self.builder
        if builder.street_name == first_street(self.hand.game) and not builder.standing:
            builder.bring_in(player, amount, True)
        else:
            builder.all_in(player, amount)

    def _settle_stakes(self) -> None:
        builder, hand = self.builder, self.hand
        game_from_cards(hand)
        low, high = self._session.stakes()
        if self._general.get("bigblind"):
            low = amount_of(self._general.get("smallblind") or "0")
            high = amount_of(self._general["bigblind"])
            hand.stakes.ante = amount_of(self._general.get("ante") or "0")
        if hand.game in STUD_GAMES and (self._session.tournament or not high):
            stud_stakes_from_play(builder)
        elif high:
            stakes_from_pair(builder, low, high)
        else:
            stakes_from_posts(builder)
        if names_a_cap(hand.table):
            cap_from_play(builder)

    def _pay_out(self) -> None:
        builder, hand = self.builder, self.hand
        for tag in self._seated:
            self._point_at(tag)
            show_as_dealt(builder, builder.player(tag.get("name")))
        uncalled = uncalled_bet(builder)
        for tag in self._seated:
            self._point_at(tag)
            pay(builder, tag, uncalled, self._raised)
        self.reading = ""
        if self._session.returns_apart:
            hand.records |= SILENT_RETURNS
        elif self._session.get("client_version"):  # of the years in which the habit changed
            returned_if_too_much_for_rake(builder)

    def _leave_out_those_who_only_anted(self) -> None:
        playing = {e.player for e in self.hand.events if e.kind not in (ev.ANTE, ev.AWARD)}
        for player, state in enumerate(self.builder.states):
            if player not in playing and not state.all_in:
                state.seat.dealt_in = False


def _number(tag: Tag, key: str) -> int:
    number = small_number(tag.get(key), 0, len(tag.get(key)))
    if number < 0:
        raise ValueError(f"{key} is not a number")
    return number


def _run(tag: Tag) -> int:
    """`board2`, or a bare `2`, is the second run."""
    board = tag.get("board").removeprefix("board") or "1"
    if board not in ("0", "1", "2", "3"):
        raise ValueError("this board is not understood")
    return max(int(board) - 1, 0)


def _sum(tag: Tag) -> int:
    """Only an action that moves no chips may go without one."""
    code, text = tag.get("type"), tag.get("sum")
    idle = not text and (code in (_FOLD, _CHECK) or code in _SITS_OUT_OR_IN)
    return 0 if idle or (code == _ALL_IN and text == _PROTECTED) else amount_of(text)


def _cards(text: str) -> Cards:
    """The suit comes first."""
    words = text.split()
    return tuple([UNKNOWN if w in ("X", "x", "XX") else parse_card(w[1:] + w[0]) for w in words])
