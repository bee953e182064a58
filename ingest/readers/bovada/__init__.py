"""Bovada, Ignition and Bodog, whose players are known only by position or seat."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.bovada.reader import BovadaReader


def parse(passage: Passage) -> Hand | SetAside:
    return BovadaReader(passage, "bovada").read()
