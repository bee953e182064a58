"""The Winning Poker Network until 2019, when each hand began `Game started at`."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.winning_old.reader import OldWinningReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return OldWinningReader(hand_text, "winning").read()
