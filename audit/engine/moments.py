"""The moments at which the engine asks the rules, each with what it shows them.

Unless its comment says otherwise, a moment comes before the table follows the event. One fault
makes one finding because an action that is already at fault reaches later moments only in doubt.
"""

from typing import Final

from audit.checks import Moment
from audit.engine.pot_table import Deal, PotTable, Round, Turn
from audit.engine.stacks import Departure
from audit.engine.state import Player, Table
from audit.engine.subjects import Blinds, DealOrder, Payout, Post, Repeat, Showing
from ingest.events import Event
from ingest.model import Hand

# In every game.
SEATING: Final[Moment[Table, Hand]] = Moment()  # before the first event
BUY_IN: Final[Moment[Table, Event]] = Moment()  # by a player whose stack is known
CARD_SEEN_AGAIN: Final[Moment[Table, Repeat]] = Moment()  # with no reshuffle in between
DEAL_ORDER: Final[Moment[Table, DealOrder]] = Moment()  # once a street's cards are out
SHOW: Final[Moment[Table, Showing]] = Moment()
LEAVING: Final[Moment[Table, Departure]] = Moment()  # once the hand's result is known

# Forced bets, once all are posted. A breach leaves in doubt how the side pots are cut, and at
# the blinds the amount to call too.
ANTES: Final[Moment[PotTable, list[Post]]] = Moment()  # unless one player antes for all
BLIND_SIZES: Final[Moment[PotTable, Blinds]] = Moment()
BLIND_SEATS: Final[Moment[PotTable, Blinds]] = Moment()  # and here who starts the later rounds

# The deal. A breach of a count leaves the named player's cards in doubt, or everyone's if it
# names nobody. A breach of the faces leaves in doubt which of his cards are exposed.
BURN: Final[Moment[PotTable, Event]] = Moment()
EXTRA_CARDS: Final[Moment[PotTable, Event]] = Moment()  # a count; after the deal, or a fold
DEAL_COUNTED: Final[Moment[PotTable, Deal]] = Moment()  # a count; the street's cards are out
DEAL_OVER: Final[Moment[PotTable, Deal]] = Moment()
DEAL_FACES: Final[Moment[PotTable, Deal]] = Moment()
DISCARD: Final[Moment[PotTable, Event]] = Moment()
DRAW_COUNTED: Final[Moment[PotTable, Deal]] = Moment()  # a count; everyone has drawn

# A round of betting or drawing.
OPENER_UNKNOWN: Final[Moment[PotTable, Round]] = Moment()  # the record hides who is due first
TURN: Final[Moment[PotTable, Turn]] = Moment()  # any turn, whether his or not
OPENING: Final[Moment[PotTable, Turn]] = Moment()  # the turn that opens the round
ACTION: Final[Moment[PotTable, Turn]] = Moment()  # a turn to bet that is his
CHIPS: Final[Moment[PotTable, Event]] = Moment()  # any chips going in, forced bets too
BRING_IN: Final[Moment[PotTable, Turn]] = Moment()  # whatever the player due to bring in does
CALL: Final[Moment[PotTable, Turn]] = Moment()  # or a check
RAISE: Final[Moment[PotTable, Turn]] = Moment()  # or a bet
RAISE_SIZE: Final[Moment[PotTable, Turn]] = Moment()  # the same, by one who may raise
ROUND_ENDS: Final[Moment[PotTable, list[Player]]] = Moment()  # with those still to act

# The settlement, as recorded. A wrong return or balance gives the awards that much leeway.
RETURNS: Final[Moment[PotTable, Payout]] = Moment()
BALANCE: Final[Moment[PotTable, Payout]] = Moment()
CARRY: Final[Moment[PotTable, Payout]] = Moment()
AWARDS: Final[Moment[PotTable, Payout]] = Moment()
RAKE: Final[Moment[PotTable, Payout]] = Moment()
