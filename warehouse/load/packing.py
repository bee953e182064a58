"""A hand's small lists as single texts, which the views unpack.

One text a hand costs far less to send, seal and store than twenty rows. Each entry ends with a
line feed, and tabs part its fields. These forms are stored, so they never change.
"""

from hashlib import blake2b
from typing import Final

from audit.result import Unchecked
from ingest.cards import Cards, cards_text
from ingest.events import NO_TIME, STREET, Event
from ingest.model import FIXED_LIMIT, Hand
from ingest.money import money_text

STREETS: Final = (
    "", "preflop", "flop", "turn", "river", "third", "fourth", "fifth", "sixth", "seventh",
    "predraw", "draw", "postdraw", "showdown", "second",
)  # fmt: skip
_STREET_CODES: Final = {name: code for code, name in enumerate(STREETS)}
_MEMO_SIZE: Final = 50_000


def escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\t", "%09").replace("\n", "%0A")


def short_hash(text: str) -> int:
    """Sixty-four bits that fit a BIGINT, and are the same everywhere and for ever."""
    data = text.encode("utf-8", "surrogatepass")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), "big", signed=True)


def identity_of(site: str, hand_id: str) -> int:
    return short_hash(site + "\0" + hand_id)


def pack_unchecked(entries: tuple[Unchecked, ...]) -> str:
    return "".join([f"{entry.rule}\t{escaped(entry.reason)}\n" for entry in entries])


def pack_owed(owed: tuple[tuple[str, int], ...]) -> str:
    return "".join([f"{escaped(player)}\t{amount}\n" for player, amount in owed])


def stakes_label(hand: Hand) -> str:
    """The stakes as players say them: the bets in a limit game, else the blinds."""
    stakes = hand.stakes
    if hand.limit == FIXED_LIMIT and stakes.big_bet:
        return f"{money_text(stakes.small_bet)}/{money_text(stakes.big_bet)}"
    if stakes.max_bet:
        return f"{money_text(stakes.min_bet)}-{money_text(stakes.max_bet)}"
    if stakes.small_blind:
        return f"{money_text(stakes.small_blind)}/{money_text(stakes.big_blind)}"
    if stakes.big_blind:
        return money_text(stakes.big_blind)
    return f"ante {money_text(stakes.ante)}" if stakes.ante else ""


class Packer:
    """Remembers the pieces of text that it has made, since most recur in every hand."""

    def __init__(self) -> None:
        self._heads: dict[int, str] = {}
        self._tails: dict[int, str] = {}
        self._cards: dict[Cards, str] = {}
        self._unchecked: dict[tuple[Unchecked, ...], str] = {}

    def actions(self, hand: Hand) -> str:
        """Event, line offset, street, kind, seat index, then what applies of: amount, cards,
        up-cards, all-in, detail, microseconds."""
        parts: list[str] = []
        street = 0
        index = -1
        for event in hand.events:
            index += 1
            if event.kind == STREET:
                street = _STREET_CODES.get(event.name, 0)
                continue
            parts.append(self._head(index, event.line - hand.line, street, event))
            if event.at == NO_TIME and not (event.cards or event.up or event.name or event.all_in):
                parts.append(self._tail(event.amount))
            else:
                parts.append(self._long_tail(event))
        return "".join(parts)

    def cards(self, cards: Cards) -> str:
        if len(cards) > 2:
            return cards_text(cards)
        text = self._cards.get(cards)
        if text is None:
            text = self._cards[cards] = cards_text(cards)
        return text

    def unchecked(self, entries: tuple[Unchecked, ...]) -> str:
        text = self._unchecked.get(entries)
        if text is None:
            if len(self._unchecked) > _MEMO_SIZE:
                self._unchecked.clear()
            text = self._unchecked[entries] = pack_unchecked(entries)
        return text

    def _head(self, index: int, offset: int, street: int, event: Event) -> str:
        # The limits on events and seats keep each part within its place in this number.
        key = (((offset * 8192 + index) * 16 + street) * 64 + event.kind) * 128 + event.player + 2
        head = self._heads.get(key)
        if head is None:
            if len(self._heads) > _MEMO_SIZE:
                self._heads.clear()
            head = f"{index}\t{offset}\t{street}\t{event.kind}\t{event.player}"
            self._heads[key] = head
        return head

    def _tail(self, amount: int) -> str:
        if amount == 0:
            return "\n"
        tail = self._tails.get(amount)
        if tail is None:
            if len(self._tails) > _MEMO_SIZE:
                self._tails.clear()
            tail = self._tails[amount] = f"\t{amount}\n"
        return tail

    def _long_tail(self, event: Event) -> str:
        tail = f"\t{event.amount}\t{self.cards(event.cards)}"
        if event.at == NO_TIME and not (event.up or event.name or event.all_in):
            return tail + "\n"
        all_in = "1" if event.all_in else ""
        detail = escaped(event.name) if event.name else ""
        at = "" if event.at == NO_TIME else str(event.at)
        return f"{tail}\t{self.cards(event.up)}\t{all_in}\t{detail}\t{at}\n"
