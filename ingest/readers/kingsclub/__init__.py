"""KingsClub text."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.kingsclub.reader import KingsClubReader


def parse(passage: Passage) -> Hand | SetAside:
    return KingsClubReader(passage, "kingsclub").read()
