"""The Winning Poker Network until 2019, when each hand began `Game started at`."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.winning_old.reader import OldWinningReader


def parse(passage: Passage) -> Hand | SetAside:
    return OldWinningReader(passage, "winning").read()
