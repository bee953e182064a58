"""Poker Hand History: the TOML standard, one hand in a `.phh` file or many in a `.phhs`."""

from ingest.hand_text import HandText, SetAside
from ingest.inferences.full_call import calls_were_fuller
from ingest.model import Hand
from ingest.readers.phh.reader import PhhReader


def parse(hand_text: HandText) -> Hand | SetAside:
    reader = PhhReader(hand_text, "phh")
    hand = reader.read()
    if reader.called_short and calls_were_fuller(reader.builder):
        return PhhReader(hand_text, "phh", True).read()
    return hand
