"""A hand's small lists as single texts, which the views unpack.

Each entry ends with a line feed, and tabs part its fields. These forms are stored, so they never
change.
"""

from hashlib import blake2b
from typing import Final

from blake3 import blake3

from audit.result import Unchecked
from ingest.model import FIXED_LIMIT, Hand
from ingest.money import money_text
from poker.games import STREET_NAMES

_FIRST_STREETS: Final = (  # the first release sealed its actions with these numbers
    "", "preflop", "flop", "turn", "river", "third", "fourth", "fifth", "sixth", "seventh",
    "predraw", "draw", "postdraw", "showdown",
)  # fmt: skip
STREETS: Final = tuple(dict.fromkeys([*_FIRST_STREETS, *STREET_NAMES]))
NO_CHOICE: Final = -1  # in place of the kind of event that a choice amounted to


def escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\t", "%09").replace("\n", "%0A")


def _unescaped(text: str) -> str:
    return text.replace("%09", "\t").replace("%0A", "\n").replace("%25", "%")


def short_hash(text: str) -> int:
    """Sixty-four bits that fit a BIGINT, and are the same everywhere and for ever."""
    data = text.encode("utf-8", "surrogatepass")
    return int.from_bytes(blake2b(data, digest_size=8).digest(), "big", signed=True)


def identity_of(site: str, hand_id: str) -> int:
    return short_hash(site + "\0" + hand_id)


def play_of(context: str, text: str) -> int:
    """What a hand's text is known by. BLAKE3 is the faster for a long one."""
    data = (context + text.rstrip()).encode("utf-8", "surrogatepass")
    return int.from_bytes(blake3(data).digest(8), "big", signed=True)


def pack_unchecked(entries: tuple[Unchecked, ...]) -> str:
    return "".join([f"{entry.rule}\t{escaped(entry.reason)}\n" for entry in entries])


def pack_owed(owed: tuple[tuple[str, int], ...]) -> str:
    return "".join([f"{escaped(player)}\t{amount}\n" for player, amount in owed])


def unpack_owed(packed: str) -> tuple[tuple[str, int], ...]:
    entries = [entry.split("\t") for entry in packed.split("\n")[:-1]]
    return tuple([(_unescaped(player), int(amount)) for player, amount in entries])


def stakes_label(hand: Hand) -> str:
    """The stakes as players say them: the bets in a limit game, else the blinds."""
    stakes = hand.stakes
    if stakes.guessed:
        return ""
    if hand.limit == FIXED_LIMIT and stakes.big_bet:
        return f"{money_text(stakes.small_bet)}/{money_text(stakes.big_bet)}"
    if stakes.max_bet:
        return f"{money_text(stakes.min_bet)}-{money_text(stakes.max_bet)}"
    if stakes.small_blind:
        return f"{money_text(stakes.small_blind)}/{money_text(stakes.big_blind)}"
    if stakes.big_blind:
        return money_text(stakes.big_blind)
    return f"ante {money_text(stakes.ante)}" if stakes.ante else ""


def pack_inferences(hand: Hand) -> str:
    return "".join([f"{one.name}\t{escaped(one.reason)}\n" for one in hand.inferences])


def pack_passed_over(hand: Hand) -> str:
    return "".join(
        [f"{one.line}\t{escaped(one.text)}\t{escaped(one.undone)}\n" for one in hand.passed_over]
    )
