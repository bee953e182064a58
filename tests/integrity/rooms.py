"""Simulated fixed-limit rooms, made straight into the frames that the tests read.

They share no strategy or measure of strength with the product's simulator or with the tests.
"""

from bisect import bisect
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from itertools import pairwise
from random import Random

import polars as pl

from audit.facts.record import BIG_BETS
from ingest import events as ev
from ingest.cards import cards_text
from integrity.examine import suspects
from integrity.sums import summed
from poker.games import GAMES
from poker.ranking.high import best_high
from warehouse.load.packing import STREETS

# How much he plays, how much of that he raises, and how often he bluffs.
STYLES = [(0.3, 0.6, 0.05), (0.12, 0.4, 0.0), (0.85, 0.9, 0.45), (0.65, 0.1, 0.02), (0.4, 0.4, 0.1)]
SOLID, ROCK, MANIAC = STYLES[:3]
EVENT = {
    "hand_key": pl.Int64, "ordinal": pl.Int16, "street": pl.Int8, "kind": pl.Int8, "actor": pl.Int8, "amount": pl.Int64,
    "cards": pl.String, "up_cards": pl.String, "choice": pl.Int8, "bets": pl.Int32, "to_call": pl.Int64,
    "can_raise": pl.Boolean, "thought": pl.Int64,
}  # fmt: skip
SEAT = ["hand_key", "started_at", "seat_index", "player", "position", "net"]


def merit(cards):
    if len(cards) > 3:
        return best_high(cards)
    ranks = sorted(card >> 2 for card in cards)
    paired = [a for a, b in pairwise(ranks) if a == b]
    return (
        sum(ranks)
        + ranks[-1] / 2
        + sum(11 + rank / 2 for rank in paired)
        + 2 * (len({c & 3 for c in cards}) == 1)
    )


@cache
def merits(size):
    dice = Random(size)
    return sorted(merit(dice.sample(range(52), size)) for _ in range(1000))


def share(cards):
    return bisect(merits(len(cards)), merit(cards)) / 1000


@dataclass
class Room:
    """Each cheat is a function that may overrule the shuffle, a choice or a time."""

    game: str = "holdem"
    players: int = 6
    seats: int = 6
    seed: int = 1
    together: tuple = ()  # groups of players who always share a table
    stack_deck: tuple = ()  # f(room, deck)
    overrule: tuple = ()  # f(room, seat, rivals, owed), giving an action or None
    pace: dict = field(default_factory=dict)  # by player, f(dice) in seconds

    def play(self, hands):
        self.dice, self.events, rows = Random(self.seed), [], []
        tables = []
        for self.key in range(hands):
            if self.key % (40 * self.players // self.seats) == 0:
                tables = self._seated()
            table = tables[self.key % len(tables)]
            table.append(table.pop(0))
            self.names, start = (
                table,
                datetime(2026, 3, 1)
                + timedelta(days=self.key // 1000, seconds=self.key % 1000 * 30),
            )
            self._hand()
            last = len(table) - 1
            rows += [
                (
                    self.key,
                    start,
                    seat,
                    name,
                    {0: 5, 1: 6, last: 4}.get(seat, 2) * (self.game == "holdem"),
                    self.net[seat],
                )
                for seat, name in enumerate(table)
            ]
        zeros = dict.fromkeys(
            [
                "ante_staked",
                "ante_net",
                "blind_net",
                "play_net",
                "trips_staked",
                "trips_net",
                "trips_edge",
            ],
            0,
        )
        seats = pl.DataFrame(rows, SEAT, orient="row").with_columns(
            site=pl.lit("toy"), game=pl.lit(self.game), table_name=pl.lit("t"), is_person=True, is_hero=False,
            unit=4, unit_kind=BIG_BETS, all_in_net=pl.lit(None, pl.Int64), **zeros,
        )  # fmt: skip
        return seats, pl.DataFrame(self.events, EVENT, orient="row").with_columns(inferred=False)

    def _seated(self):
        grouped = [name for group in self.together for name in group]
        alone = [f"p{n}" for n in range(self.players) if f"p{n}" not in grouped]
        self.dice.shuffle(alone)
        tables = [[] for _ in range(self.players // self.seats)]
        for group in self.together:
            self.dice.choice([t for t in tables if len(t) + len(group) <= self.seats]).extend(group)
        for table in tables:
            table += [alone.pop() for _ in range(self.seats - len(table))]
            self.dice.shuffle(table)
        return tables

    def _note(self, kind, actor, amount=0, cards=None, up=None, choice=(None,) * 5):
        self.ordinal += 1
        texts = (cards and cards_text(cards), up and cards_text(up))
        self.events.append(
            (self.key, self.ordinal, self.street, kind, actor, amount, *texts, *choice)
        )

    def _hand(self):
        count, self.ordinal, self.mood = len(self.names), 0, self.dice.random()
        self.deck = deck = self.dice.sample(range(52), 52)
        for cheat in self.stack_deck:
            cheat(self, deck)
        house = self.game == "ultimate-holdem"
        self.held, self.board, self.live = (
            [[] for _ in range(count + house)],
            [],
            list(range(count + house)),
        )
        self.net = [-(self.game == "stud")] * count
        waiting, cards = list(range(count)), iter(deck)
        for stage, street in enumerate(GAMES[self.game].streets):
            self.stage, self.street = stage, STREETS.index(street.name)
            for seat in self.live if street.down + street.up else ():
                down, up = ([next(cards) for _ in range(n)] for n in (street.down, street.up))
                self.held[seat] += down + up
                self._note(ev.DEAL, seat if seat < count else ev.HOUSE, 0, down or None, up or None)
            if street.board:
                self.board += [next(cards) for _ in range(street.board)]
                self._note(ev.BOARD, ev.NOBODY, 0, self.board[-street.board :])
            self.power = {seat: merit(self.held[seat] + self.board) for seat in self.live}
            if house:
                waiting = [seat for seat in waiting if not self._plays_house(seat)]
            else:
                self._round(4 if street.big else 2)
            if len(self.live) == 1:
                break
        if not house:
            self.net[max(self.live, key=self.power.get)] -= sum(self.net)

    def _plays_house(self, seat):
        bets = (
            share(self.held[seat] + self.board) + self.dice.gauss(0, 0.08)
            > (0.65, 0.6, 0.3)[self.stage]
        )
        action = self._overruled(seat, [len(self.names)], 0) or ("raise" if bets else "check")
        if action == "raise" or self.stage == 2:
            kind = ev.STAKE if action == "raise" else ev.FOLD
            self._note(kind, seat, 2, choice=(kind, 0, 0, True, self._time(seat)))
        return action == "raise"

    def _round(self, size):
        put, bets, self.bettor = dict.fromkeys(self.live, 0), 0, None
        queue = list(self.live)
        if self.game == "holdem" and not self.stage:
            put[0], put[1], bets, queue = 1, 2, 1, queue[2:] + queue[:2]
        elif not self.stage:
            low = min(self.live, key=lambda seat: self.held[seat][2])
            put[low], queue = 1, queue[low + 1 :] + queue[:low]
        while queue and len(self.live) > 1:
            seat = queue.pop(0)
            owed, rivals = max(put.values()) - put[seat], [s for s in self.live if s != seat]
            action = self._overruled(seat, rivals, owed) or self._honest(seat, owed, bets)
            kind, amount = (ev.CALL if owed else ev.CHECK), owed
            if action == "raise" and bets < 4:
                kind, amount, self.bettor = ev.RAISE, (bets + 1) * size - put[seat], seat
                queue = [s for s in self.live if s > seat] + [s for s in self.live if s < seat]
            elif action == "fold" and owed:
                kind, amount = ev.FOLD, 0
                self.live.remove(seat)
            self._note(kind, seat, amount, choice=(kind, bets, owed, bets < 4, self._time(seat)))
            put[seat], bets = put[seat] + amount, bets + (kind == ev.RAISE)
        for seat, amount in put.items():
            self.net[seat] -= amount

    def style(self, seat):
        return STYLES[int(self.names[seat][1:]) % len(STYLES)]

    def _honest(self, seat, owed, bets):
        plays, raises, bluffs = style = self.style(seat)
        read = share(self.held[seat] + self.board) + self.dice.gauss(0, 0.06)
        if self.game == "stud":
            read -= 0.1 * any(
                best_high(self.held[s][2:6]) > best_high(self.held[seat]) for s in self.live
            )
        elif self.stage:
            read -= 0.25 * (len({card >> 2 for card in self.board}) < len(self.board))
        if style is SOLID and self.bettor is not None:  # he knows who is betting
            read += {ROCK: -0.2, MANIAC: 0.2}.get(self.style(self.bettor), 0)
        pressure = bets - (self.game == "holdem" and not self.stage)
        wide = (plays if not self.stage else 0.35 + plays / 2) * 0.7**pressure
        if read > 1 - wide * raises * 0.75**pressure or self.dice.random() < bluffs / (
            1 + pressure
        ):
            return "raise"
        return "call" if read > 1 - wide * (1.6 if self.stage else 1) else "fold"

    def _overruled(self, seat, rivals, owed):
        return next(
            filter(None, (cheat(self, seat, rivals, owed) for cheat in self.overrule)), None
        )

    def _time(self, seat):
        pace = self.pace.get(self.names[seat], lambda dice: dice.lognormvariate(1.2, 0.6))
        return round(pace(self.dice) * 10) * ev.SECOND // 10

    def seat_of(self, name):
        return self.names.index(name) if name in self.names else None

    def start_of(self, seat):
        size = 3 if self.game == "stud" else 2
        return slice(seat * size, (seat + 1) * size)


def high_cards_first(rate):
    def cheat(room, deck):
        deck.sort(key=lambda card: room.dice.expovariate(1 + rate * (card >= 44)))

    return cheat


def repeated_decks(rate):
    def cheat(room, deck):
        if room.dice.random() < rate:
            deck[:] = Random(room.dice.randrange(20)).sample(range(52), 52)

    return cheat


def best_start_to(name, rate):
    """With no name, to the house."""

    def cheat(room, deck):
        seat = room.seat_of(name) if name else len(room.names)
        if seat is not None and room.dice.random() < rate:
            his = room.start_of(seat)
            best = max(
                [his, *map(room.start_of, range(len(room.names)))], key=lambda at: merit(deck[at])
            )
            deck[his], deck[best] = deck[best], deck[his]

    return cheat


def best_river_to(name, rate):
    def cheat(room, deck):
        seat, river = room.seat_of(name), 2 * len(room.names) + 4
        if seat is not None and room.dice.random() < rate:
            known = deck[room.start_of(seat)] + deck[river - 4 : river]
            best = max(range(river, river + 8), key=lambda at: best_high([*known, deck[at]]))
            deck[river], deck[best] = deck[best], deck[river]

    return cheat


def sees_cards(name, rate, from_stage=0):
    def cheat(room, seat, rivals, owed):
        if room.names[seat] == name and room.mood < rate and room.stage >= from_stage:
            return "raise" if room.power[seat] > max(room.power[s] for s in rivals) else "fold"
        return None

    return cheat


def _partner(room, seat, rivals, pair):
    if room.names[seat] in pair:
        return next((s for s in rivals if room.names[s] in pair), None)
    return None


def share_cards(pair, rate):
    def cheat(room, seat, rivals, owed):
        partner = _partner(room, seat, rivals, pair)
        yields = partner is not None and room.mood < rate and room.power[partner] > room.power[seat]
        return "fold" if yields else None

    return cheat


def play_softly(pair, rate):
    def cheat(room, seat, rivals, owed):
        alone = len(rivals) == 1 and _partner(room, seat, rivals, pair) is not None
        return "call" if alone and room.mood < rate else None

    return cheat


def dump_chips(pair, rate):
    def cheat(room, seat, rivals, owed):
        if _partner(room, seat, rivals, pair) is None or room.mood >= rate:
            return None
        last = room.stage == len(GAMES[room.game].streets) - 1
        if room.names[seat] == pair[0]:
            return "fold" if last else "call"
        return "raise" if room.stage else "call"

    return cheat


def leads_in(seats, events):
    """Each as its test and its players."""
    return {
        (lead[0].check.id, *sorted(lead[0].players)) for lead in suspects(summed(seats, events))
    }
