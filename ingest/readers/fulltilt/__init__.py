"""Full Tilt text."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.fulltilt.reader import FullTiltReader


def parse(passage: Passage) -> Hand | SetAside:
    return FullTiltReader(passage, "fulltilt").read()
