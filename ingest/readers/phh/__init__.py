"""Poker Hand History: the TOML standard, one hand in a `.phh` file or many in a `.phhs`."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.phh.reader import PhhReader


def parse(hand_text: HandText) -> Hand | SetAside:
    reader = PhhReader(hand_text, "phh")
    hand = reader.read()
    return PhhReader(hand_text, "phh", True).read() if reader.calls_were_fuller() else hand
