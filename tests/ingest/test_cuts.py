"""A long file that is cut as bytes gives the hand texts that it gives as one stream."""

import gzip
import json

import pytest

from ingest.chunks import chunks, hand_texts
from ingest.cuts import WINDOW
from ingest.letters import line_ends
from ingest.sources import InMemory
from tests.ingest.stars_hands import HOLDEM, STUD
from tests.ingest.support import BANNER, FOOTER
from tests.ingest.table_log.logs import pot_log

LOG = pot_log()
LOG["events"] = [event | {"hand_id": "r-17"} for event in LOG["events"]]  # each is like a hand
LINE = json.dumps(LOG, ensure_ascii=False)
PHH = "[7]\nante_trimming_status = true\nvariant = 'NT'\nactions = [\n  'p1 f',\n]\n\n"
TEXT = f"{HOLDEM}\n\n{STUD}\n\n"


def long(text):
    return text * (7 * WINDOW // len(text))


def read(data, size):
    parts = list(chunks(InMemory("long", data), size))
    found = [(t.line, t.text, t.form, t.context) for part in parts for t in hand_texts(part)]
    return found, sum(bool(part.data) for part in parts)


CUT = {
    "text": (BANNER + long(TEXT) + FOOTER).encode(),
    "windows": long(TEXT + "Zoë\n").replace("\n", "\r\n").encode("cp1252"),
    "ascii returns": long(TEXT).replace("\n", "\r\n").encode("ascii", "replace"),
    "padded": (long(TEXT) + long(TEXT + "\x1a\0")).encode("ascii", "replace"),
    "cut hands": long(TEXT + HOLDEM[:200]).encode(),
    "table log": long(f"{LINE}\n{LINE}\n{LINE[:99]}{LINE}{LINE}\n").encode(),
    "array": ("[\n" + long(json.dumps(LOG, indent=1) + ",\n") + LINE + "]").encode(),
    "phh": long(PHH).encode(),
    "gzip": gzip.compress(long(TEXT).encode()),
}
WHOLE = {
    "utf-16": long(TEXT).encode("utf-16"),
    "lone returns": long("\r" + TEXT).encode(),
    "one line": long(LINE).encode(),
    "pdf": b"%PDF-\n" + long(TEXT).encode(),
}


@pytest.mark.parametrize("name", CUT | WHOLE)
def test_cutting_changes_no_hand_text(name):
    data = (CUT | WHOLE)[name]
    streamed, cuts = read(data, WINDOW)
    assert not cuts
    for size in (3 * WINDOW + 1, 4 * WINDOW + 777):
        found, cuts = read(data, size)
        assert found == streamed
        assert bool(cuts) == (name in CUT)


def test_line_ends_are_counted_at_any_place_and_beside_any_byte():
    data = b"".join(bytes([10, byte, byte]) for byte in range(256)) + b"\n" * 9
    for start in range(20):
        assert line_ends(data[start:]) == data[start:].count(b"\n")
