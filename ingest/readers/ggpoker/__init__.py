"""GGPoker text."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.ggpoker.reader import GGReader


def parse(passage: Passage) -> Hand | SetAside:
    return GGReader(passage, "ggpoker").read()
