"""The Winning Poker Network (Americas Cardroom, Black Chip and others), from 2019 on."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.winning.reader import WinningReader


def parse(hand_text: HandText) -> Hand | SetAside:
    return WinningReader(hand_text, "winning").read()
