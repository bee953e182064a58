"""The Winning Poker Network (Americas Cardroom, Black Chip and others), from 2019 on."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.winning.reader import WinningReader


def parse(passage: Passage) -> Hand | SetAside:
    return WinningReader(passage, "winning").read()
