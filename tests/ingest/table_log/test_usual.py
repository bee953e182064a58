"""The quick way of reading must give the schema's hand, or leave the text to the schema."""

import json
import random

import pytest

from ingest.hand_text import HandText
from ingest.model import Hand
from ingest.readers.table_log import read_by_schema, read_usual
from tests.ingest.table_log.logs import pot_log, ultimate_log

EVENT = ["kind", "player", "amount", "line", "cards", "up", "name", "at", "row_id"]
SPELLINGS = [
    {}, {"ensure_ascii": False}, {"separators": (",", ":")}, {"separators": (" ,  ", " : ")},
    {"sort_keys": True},
]  # fmt: skip


def usual_log():
    log = pot_log()
    log["events"].pop()
    log["events"][6]["up"] = ["Td"]
    log["events"][0] |= {"row_id": 70, "till": "no. \\ 2", "at": 0.10000050000000001}
    log["events"][2] |= {"row_id": "a-7", "till": 2}
    return log


def facts(hand):
    assert isinstance(hand, Hand), hand.reason
    events = [[getattr(event, key) for key in EVENT] for event in hand.events]
    return events, [(seat.name, seat.stack, seat.dealt_in) for seat in hand.seats], hand.hand_id


def by_schema(text):
    return read_by_schema(HandText("room.jsonl", 3, text, "table-log"), text)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_usual_spellings_are_read_the_quick_way_to_the_same_hand(spelling):
    text = json.dumps(usual_log(), **spelling)
    assert facts(read_usual(text, 3)) == facts(by_schema(text))


def test_other_hands_are_left_to_the_schema():
    nested = {"last": {"events": usual_log()["events"]}} | usual_log() | {"events": []}
    for log in (pot_log(), ultimate_log(), nested, usual_log() | {"game": "stud"}):
        assert read_usual(json.dumps(log), 1) is None


def test_a_damaged_hand_is_never_read_in_two_ways():
    rng, whole, taken = random.Random(1), json.dumps(usual_log()), 0
    scraps = [*'"{}[],:.\\ 0159-+eatz_é\t', "", "", '"at": 1, ', '"type": "bet", ', "null"]
    for _ in range(3000):
        at = rng.randrange(whole.index('"events"'), len(whole))
        text = whole[:at] + rng.choice(scraps) + whole[at + rng.randrange(3) :]
        if (hand := read_usual(text, 3)) is not None:
            taken += 1
            assert facts(hand) == facts(by_schema(text)), text
    assert taken > 50
