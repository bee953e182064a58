"""Winamax text."""

from ingest.model import Hand
from ingest.passage import Passage, SetAside
from ingest.readers.winamax.reader import WinamaxReader


def parse(passage: Passage) -> Hand | SetAside:
    return WinamaxReader(passage, "winamax").read()
