"""Open Hand History: the JSON standard of the tracking programs."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.ohh.reader import OhhReader


def parse(passage: Passage) -> Hand | SetAside:
    return OhhReader(passage, "ohh").read()
