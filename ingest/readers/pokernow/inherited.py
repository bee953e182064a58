"""What a hand of a PokerNow log inherits from the other rows: its table, stakes and top-ups."""

import json
import re
from typing import Final, NamedTuple

from ingest.inferences.owner_from_cards import owners_of
from ingest.money import parse_money
from ingest.readers.pokernow.rows import PLAYER, STACKS, START, Row

EVERYONE: Final = ""

_SUM: Final = r"(\d{1,12}(?:\.\d{1,4})?)"
_BLIND: Final = re.compile(rf"The game's (small|big) blind was changed from \S+ to {_SUM}")
_PLAYER: Final = re.compile(PLAYER)
_UPDATED: Final = re.compile(rf" stack from {_SUM} to {_SUM}")
_MOVED: Final = re.compile(rf" (quits|joined) the game with a stack of {_SUM}")
_MOVES_NO_CHIPS: Final = re.compile(
    r" (?:stand up|sit back|requested|changed the ID|passed the room"
    r"|folds|checks|calls|bets|raises|posts|shows|collected|paid|chooses|gained|wins)\b"
)
_TOURNAMENT: Final = re.compile(r'" (?:is in the tournament|will start to play in this table)')


class Inherited(NamedTuple):
    """A hand text's context, stored as a JSON list."""

    oldest_first: bool
    table: str
    tournament: bool
    small_blind: int  # as last announced, or 0
    big_blind: int
    owners: list[str]  # the ids under which the log's owner played
    changes: dict[str, int | None]  # to each stack since the last hand; None if not stated


def hand_id_of(start: Row) -> str:
    """Older logs give no id, and every log counts from 1, so the instant tells hands apart."""
    match = START.match(start.entry)
    assert match is not None
    return match[2] or re.sub(r"\D", "", start.at) + "-" + match[1]


class LogSoFar:
    """Goes through one log, hand by hand. It has no table name, so its first hand lends one."""

    def __init__(self, before: list[Row], hands: list[list[Row]], oldest_first: bool) -> None:
        self.oldest_first = oldest_first
        self.owners = owners_of([[row.entry for row in hand] for hand in hands])
        rows = before + [row for hand in hands for row in hand]
        self.tournament = any([_TOURNAMENT.search(row.entry) for row in rows])
        self.table = ""
        self.number = 0
        self.in_cents = False
        self.blinds = {"small": 0, "big": 0}
        self.changes: dict[str, int | None] = {}
        self.left: set[str] = set()
        for row in before:
            self._note(row.entry)

    def context_of(self, hand: list[Row]) -> str:
        start = START.match(hand[0].entry)
        assert start is not None
        if not self.table or int(start[1]) <= self.number:
            self.table = "log " + hand_id_of(hand[0])
        self.number = int(start[1])
        seated = next((at for at, row in enumerate(hand) if row.entry.startswith(STACKS)), 0)
        for row in hand[1:seated]:
            self._note(row.entry)
        in_cents = re.search(r"\.\d\d\)$", hand[seated].entry) is not None
        if in_cents != self.in_cents:  # switching to or from cents rescales every stack
            self.in_cents, self.changes[EVERYONE] = in_cents, None
        inherited = Inherited(
            self.oldest_first, self.table, self.tournament,
            self.blinds["small"], self.blinds["big"], self.owners, self.changes,
        )  # fmt: skip
        self.changes, self.left = {}, set()
        for row in hand[seated + 1 :]:
            self._note(row.entry)
            if row.entry.startswith("-- ending"):  # figures given in mid-hand are not final
                self.changes = dict.fromkeys(self.changes)
        return json.dumps(inherited)

    def _note(self, entry: str) -> None:
        blind = _BLIND.match(entry)
        player = _PLAYER.search(entry)
        if blind is not None:
            self.blinds[blind[1]] = parse_money(blind[2])
        elif player is None:
            if re.search(r"(?i)stack|cents", entry):
                self.changes[EVERYONE] = None
        elif not entry.startswith(("Uncalled bet", "WARNING")):
            self._note_player(player[1], entry[player.end() :])

    def _note_player(self, name: str, words: str) -> None:
        updated, moved = _UPDATED.match(words), _MOVED.match(words)
        if updated is not None:
            self._change(name, parse_money(updated[2]) - parse_money(updated[1]))
        elif moved is not None and moved[1] == "quits":
            self.left.add(name)
            self._change(name, -parse_money(moved[2]))
        elif moved is not None and name in self.left:
            self.left.remove(name)
            self._change(name, parse_money(moved[2]))
        elif not (_MOVES_NO_CHIPS.match(words) or words.startswith(" participation")):
            self.changes[name] = None

    def _change(self, name: str, amount: int) -> None:
        so_far = self.changes.get(name, 0)
        self.changes[name] = None if so_far is None else so_far + amount
