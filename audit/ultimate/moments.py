"""The moments at which an Ultimate Hold'em hand asks the rules, besides those of every game.

Unless its comment says otherwise, a moment comes before the table follows the event.
"""

from typing import Final

from audit.checks import Moment
from audit.engine.state import Player
from audit.ultimate.layout import Box, Layout, Stake
from audit.ultimate.showdown import Showdown
from ingest.events import Event

# Stakes.
STAKE: Final[Moment[Layout, Stake]] = Moment()  # any, the Play bet too
STAKE_FROM_STACK: Final[Moment[Layout, Stake]] = Moment()  # the same, by a payer with a seat
OPENING_STAKE: Final[Moment[Layout, Stake]] = Moment()  # an Ante, Blind or Trips bet

# The deal. A breach of a count leaves the named holder's cards in doubt.
HOLE_CARD: Final[Moment[Layout, Event]] = Moment()
HOLE_CARD_HELD: Final[Moment[Layout, Player]] = Moment()  # a count, once he has the card
HOLE_CARDS_OUT: Final[Moment[Layout, list[Player]]] = Moment()  # a count, of all in the hand
DEAL_BEGAN: Final[Moment[Layout, Event]] = Moment()  # then too, with the first card
BURN: Final[Moment[Layout, Event]] = Moment()
BOARD_CARDS: Final[Moment[Layout, Event]] = Moment()
BOARD_OUT: Final[Moment[Layout, int]] = Moment()  # with the stage whose board is due
HOUSE_SHOWS: Final[Moment[Layout, Event]] = Moment()

# Decisions. One that is at fault reaches no later moment.
DECISION: Final[Moment[Layout, Event]] = Moment()  # a check, a fold or a Play bet
CHECK: Final[Moment[Layout, Box]] = Moment()
PLAY_BET: Final[Moment[Layout, Stake]] = Moment()
PLAY_SIZE: Final[Moment[Layout, Stake]] = Moment()

# The hand's end, for each box in turn: a stake that came late is not also missing or unequal.
STAKES_IN: Final[Moment[Layout, Box]] = Moment()
ANTE_SIZE: Final[Moment[Layout, Box]] = Moment()
DECISIONS_IN: Final[Moment[Layout, Box]] = Moment()
SETTLED: Final[Moment[Layout, tuple[Showdown, Box]]] = Moment()
HAND_OVER: Final[Moment[Layout, Showdown]] = Moment()  # once
