"""Reads a KingsClub hand, line by line."""

import re
from typing import Final

from ingest.cards import Cards
from ingest.events import ANTE, BET, BIG_BLIND, CALL, NOBODY, RAKE
from ingest.hand_text import HandText
from ingest.inferences.stakes_from_posts import stakes_from_posts
from ingest.model import AWARDS, RAKE_STATED, SILENT_RETURNS, TOURNAMENT_CHIPS, UP_CARDS
from ingest.readers.colonless import ColonlessReader
from ingest.readers.kingsclub.cards import (
    draw_unseen,
    note_run,
    read_board,
    read_draw,
    show_two_runs,
)
from ingest.readers.kingsclub.closing import Closings, settle
from ingest.readers.pokerstars.moves import Move
from ingest.readers.pokerstars.reader import SEATS, SUMMARY
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.bomb_pots import refuse_bomb_pot
from ingest.readers.shared.card_lists import bracketed, joined
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS, game_titled
from ingest.readers.shared.posted_stakes import stakes_from_pair
from ingest.readers.shared.text_reader import Truncated, Unsupported
from poker.games import GAMES, STUD_GAMES

_HEADER: Final = re.compile(r"#(\d{1,20}): ((?:\w{2,6} )?Limit) (.{1,60}) - (\S{1,30})/(\S{1,30})")
_TOURNAMENT: Final = re.compile(r"T(\d{1,20}) \[\d{1,4}\]")
_DATE: Final = re.compile(r"\d{4}-\d\d-\d\d \d\d?:\d\d:\d\d.{0,10}")
_SUMMARY: Final = re.compile(r"\*\*\* SUMMARY[ *]{3,6}")
_STUD_STREET: Final = re.compile(r"([2-7])[A-Z]{2} STREET")
_RUN: Final = re.compile(r"Run ([1-3]): (.+) shows (\[[^\[\]]{1,30}\])")
_CLOSING: Final = re.compile(r" \(([^()]{1,30})\)(?: ([+-])(\S{1,30}))?")
_AWARD: Final = re.compile(
    r"wins (?:(?:\w{2,4} ){0,2}pot (?:\d{1,2} )?)?\(([^()]{1,30})\)"
    r"(?: from (?:\w{2,4} ){0,2}pot(?: \d{1,2})?)?"
)
_CARDS_PER_DRAWN_CARD: Final = 3  # the discard, and its replacement on each run


class KingsClubReader(ColonlessReader):
    def __init__(self, hand_text: HandText, site: str) -> None:
        super().__init__(hand_text, site)
        self.sizes = (0, 0)
        self.streets_behind = 0  # until 2022, stud headers name the street before
        self.closings: Closings = {}
        self.shared = False
        self.main_pot_awarded = False
        self.drew_twice: dict[int, Cards] = {}  # each such player's hand on the last run shown

    def read_header(self, line: str) -> None:
        hand = self.hand
        match = _HEADER.fullmatch(line)
        if match is None:
            raise ValueError("the header does not give a game and stakes")
        hand.hand_id = match[1]
        hand.game = game_titled(match[3])
        if match[2].lower() not in LIMITS:
            raise Unsupported(f"{match[2]} is not audited, since its range is not stated")
        hand.limit = LIMITS[match[2].lower()]
        hand.records = AWARDS | RAKE_STATED | UP_CARDS | SILENT_RETURNS
        self.sizes = (parse_amount(match[4]), parse_amount(match[5]))

    def read_table(self, line: str) -> None:
        super().read_table(line)
        tournament = _TOURNAMENT.fullmatch(self.hand.table)
        if tournament is not None:
            self.hand.tournament, self.hand.currency = tournament[1], TOURNAMENT_CHIPS

    def read_player_line(self, line: str) -> bool:
        for player, post in self.builder.names.readings(line, ": "):
            forced = post.startswith(("posts ", "straddle"))
            if forced and self.read_phrase(player, post.replace("posts the ", "posts ", 1)):
                return True
        return super().read_player_line(line)

    def read_phrase(self, player: int, phrase: str) -> bool:
        if phrase.startswith("shows [") and player in self.drew_twice:
            note_run(self.builder, player, 0, joined(bracketed(phrase)), True)
            return True  # as an event, one run's cards would be taken for his only hand
        if read_draw(self.builder, player, phrase):
            return True
        return super().read_phrase(player, phrase)

    def play(self, player: int, move: Move) -> None:
        builder = self.builder
        if move.kind == ANTE and self._is_button_blind(player):
            builder.pay(BIG_BLIND, player, move.amount, move.all_in)
        elif move.kind in (CALL, BET) and builder.street_name:
            builder.end_draw()
            builder.pay_to(move.kind, player, move.amount, move.all_in)
        else:
            super().play(player, move)

    def _is_button_blind(self, player: int) -> bool:
        """In short deck the button antes twice, and the second is live."""
        return self.hand.game == "short-deck" and self.builder.states[player].put_in > 0

    def read_dealer_line(self, line: str) -> None:
        run = _RUN.fullmatch(line)
        if run is not None:
            self._show_run(self.builder.player(run[2]), int(run[1]) - 1, joined(bracketed(run[3])))
        elif line.startswith("Dealt to "):
            name, _, cards = line[len("Dealt to ") :].rpartition(": ")
            self._deal(self.builder.player(name), joined(bracketed(cards)))
        elif self.section == SEATS and _DATE.fullmatch(line):
            self.hand.started_at = find_time(line)
        elif _SUMMARY.fullmatch(line):
            self.section, self.play_is_over = SUMMARY, True
        else:
            super().read_dealer_line(line)

    def _deal(self, player: int, cards: Cards) -> None:
        builder = self.builder
        if not cards:
            raise ValueError("the cards dealt are missing")
        if not builder.street_name:
            self.streets_behind = 1
            self.begin_play()
        if self.hand.game in STUD_GAMES:
            builder.deal_stud(player, (), cards)
        elif builder.street_name != "draw":
            builder.deal(player, cards)
        elif len(cards) % _CARDS_PER_DRAWN_CARD:
            raise ValueError("this draw is not understood")
        else:
            draw_unseen(builder, player, len(cards) // _CARDS_PER_DRAWN_CARD, cards)
            self.drew_twice[player] = ()

    def _show_run(self, player: int, run: int, cards: Cards) -> None:
        note_run(self.builder, player, run, cards, True)
        if self.drew_twice.get(player):
            show_two_runs(self.builder, player, self.drew_twice[player], cards)
        self.drew_twice[player] = cards

    def read_street(self, title: str, rest: str) -> None:
        builder = self.builder
        stud = _STUD_STREET.fullmatch(title)
        if stud is not None:
            self._read_stud_street(int(stud[1]) + self.streets_behind)
        elif title.endswith(" BETTING ROUND"):
            builder.end_draw()
        elif title.endswith(" DRAW"):
            builder.street("draw")
        else:
            if builder.street_name == "preflop":
                refuse_bomb_pot(builder)
            if not read_board(builder, title, rest):
                super().read_street(title, rest)

    def _read_stud_street(self, cards: int) -> None:
        """A street is named for the number of cards that each player then has."""
        streets = GAMES[self.hand.game].streets
        index = cards - streets[0].down - streets[0].up
        if self.hand.game not in STUD_GAMES or index < 0:
            raise ValueError("this game has no such street")
        if index == 0:
            self.begin_play()
        elif index < len(streets):
            self.builder.street(streets[index].name)

    def read_summary(self, line: str) -> None:
        builder = self.builder
        for player, phrase in builder.names.readings(line):
            award = _AWARD.fullmatch(phrase)
            if award is not None:
                builder.award(player, parse_amount(award[1]))
                self.shared = " from " in phrase
                self.main_pot_awarded = self.main_pot_awarded or "side" not in phrase
                return
        if line.startswith("Seat "):
            self._read_closing(line)
        elif line.startswith("Rake "):
            builder.add(RAKE, NOBODY, parse_amount(line[len("Rake ") :]))
        else:
            self.read_notice(line)

    def _read_closing(self, line: str) -> None:
        """`Seat 1: name (closing stack) +net`"""
        player, result = self.result_of(line)
        match = _CLOSING.fullmatch(result)
        if player == NOBODY or match is None:
            raise ValueError("this closing stack is not understood")
        seat = self.hand.seats[player]
        stack = parse_amount(match[1])
        net = parse_amount(match[3] or "0") * (-1 if match[2] == "-" else 1)
        if seat.stack + net != stack:
            self.builder.contradict(f"{seat.name}'s two stacks do not differ by his net result")
        self.closings[player] = (stack, self.builder.line)

    def is_whole(self) -> bool:
        return self.section == SUMMARY and self.hand_text.text.endswith("\n")

    def conclude(self) -> None:
        if self.cancelled:
            return
        if self.section != SUMMARY:
            raise Truncated("the hand stops before its summary")
        if self.sizes[1]:
            stakes_from_pair(self.builder, self.sizes[0], self.sizes[1])
        else:
            stakes_from_posts(self.builder)
        settle(self.builder, self.closings, self.shared, self.main_pot_awarded)
