"""Poker Hand History: the TOML standard, one hand in a `.phh` file or many in a `.phhs`."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.phh.reader import PhhReader


def parse(passage: Passage) -> Hand | SetAside:
    reader = PhhReader(passage, "phh")
    hand = reader.read()
    return PhhReader(passage, "phh", True).read() if reader.calls_were_fuller() else hand
