"""The iPoker network's XML."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.ipoker.reader import IpokerReader


def parse(passage: Passage) -> Hand | SetAside:
    return IpokerReader(passage, "ipoker").read()
