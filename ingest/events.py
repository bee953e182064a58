"""What happens in a hand, one event at a time, exactly as the record tells it."""

from typing import Final

from mypy_extensions import mypyc_attr

from ingest.cards import Cards

# Turns in a betting round. `amount` is always the chips this one event moves, never a total.
FOLD: Final = 0
CHECK: Final = 1
CALL: Final = 2
BET: Final = 3  # BET and RAISE are judged alike, by amount; either may be a completion
RAISE: Final = 4
BRING_IN: Final = 5
TIMEOUT: Final = 6  # `name` is the result: all_in, check or fold

# Forced bets, before the first street.
ANTE: Final = 7
SMALL_BLIND: Final = 8
BIG_BLIND: Final = 9
POST: Final = 10  # a live blind out of position, from a newcomer or a returning player
STRADDLE: Final = 11
DEAD_BLIND: Final = 12  # goes to the pot and counts toward no call

# Cards.
STREET: Final = 13  # `name` is the table log's street name, or showdown
BURN: Final = 14
DEAL: Final = 15  # `cards` face down and `up` face up, only those that are new
BOARD: Final = 16  # only the new cards; `run` 1 or 2 replaces the last cards of run 0's board
LOOK: Final = 17
DISCARD: Final = 18  # UNKNOWN for each hidden card; none to stand pat
SHOW: Final = 19  # his own cards only, in any order, perhaps not all
MUCK: Final = 20  # gives up his claim at showdown; `cards` if the record reveals them
FORFEIT: Final = 21  # the house kills his hand outside any turn (an absent all-in player)

# Money.
BUY_IN: Final = 22  # before the antes, and not yet in the seat's stack
RETURN: Final = 23
AWARD: Final = 24
RAKE: Final = 25
FEE: Final = 26  # a jackpot or other drop, taken from the pot
CARRY: Final = 27
HOUSE_MONEY: Final = 28  # added to the pot by the house
CASH_OUT: Final = 29  # sells his claim: gets `amount`, and the house takes whatever he wins
SIDE_PAYMENT: Final = 30  # signed money from the house outside the pot; his claim stands
CANCEL: Final = 31  # `name` is the reason

# Ultimate Texas Hold'em. `name` is the betting spot: ante, blind, trips or play.
STAKE: Final = 32
SETTLE: Final = 33  # signed

# Money between a player and the house, in any game and at any point of a hand.
LEAVE: Final = 34  # he gives up his seat, and takes `amount` with him
JACKPOT: Final = 35  # paid outside the pot, onto his stack unless `name` is TO_ACCOUNT
PROMOTION: Final = 36  # likewise

TO_ACCOUNT: Final = "account"

KIND_NAMES: Final = (
    "fold", "check", "call", "bet", "raise", "bring_in", "timeout",
    "ante", "small_blind", "big_blind", "post", "straddle", "dead_blind",
    "street", "burn", "deal", "board", "look", "discard", "show", "muck", "forfeit",
    "buy_in", "return", "award", "rake", "fee", "carry", "house_money", "cash_out",
    "side_payment", "cancel", "stake", "settle", "leave", "jackpot", "promotion",
)  # fmt: skip

NOBODY: Final = -1
HOUSE: Final = -2
NO_TIME: Final = -1
SECOND: Final = 1_000_000


@mypyc_attr(acyclic=True)
class Event:
    """One event. A plain class, since millions are made; nothing changes it once it is read."""

    cards: Cards = ()
    up: Cards = ()
    name: str = ""
    all_in: bool = False  # the record says that this left him all-in, or at the table's cap
    at: int = NO_TIME  # microseconds since the hand began
    run: int = 0
    backer: int = NOBODY  # a seat index; see `backer_name` for one who has no seat
    backer_name: str = ""
    consent: bool = False
    row_id: str = ""  # the row that it came from, in a card room's own tables
    inferred: str = ""  # the inference that made this event, or changed what the record says

    def __init__(self, kind: int, player: int, amount: int, line: int) -> None:
        self.kind = kind
        self.player = player  # an index into Hand.seats, NOBODY or HOUSE
        self.amount = amount
        self.line = line  # in the file, from 1
