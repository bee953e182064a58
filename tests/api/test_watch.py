import time

import pytest

from api.watch import PATIENCE, SETTLE, Watcher, whole_hands
from audit.auditor import Auditor
from audit.rulebooks import load_rulebooks
from ingest.read import hand_texts_of
from tests.ingest.stars_hands import STUD
from tests.warehouse.support import counts, hand, lines, rows
from warehouse.database import Database
from warehouse.errors import WarehouseError
from warehouse.pipeline import Options


class Folder:
    """A watched folder with a clock of its own."""

    def __init__(self, path):
        self.path = path
        self.database = Database(path / "watched.duckdb")  # inside, and never taken for input
        self.ahead = 0
        self.watcher = Watcher(self.database, [str(path)], Options(jobs=1), self.now)

    def now(self):
        return time.time() + self.ahead

    def append(self, data):
        with open(self.path / "table.txt", "ab") as file:
            file.write(data)

    def poll(self, after=0):
        self.ahead += after
        return [counts(summary) for summary in self.watcher.poll()]


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def stud(number):
    return STUD.replace("9002", str(number)) + "\n\n"


@pytest.mark.parametrize(
    ("first", "second", "encoding"),
    [
        (stud(1), stud(2), "utf-8"),
        ("\ufeff" + stud(1).replace("\n", "\r\n"), stud(2).replace("\n", "\r\n"), "utf-16-le"),
        (lines(hand(1)), lines(hand(2)), "utf-8"),
    ],
    ids=["text", "utf-16", "table log"],
)
def test_wherever_a_hand_is_cut_only_whole_hands_are_taken(first, second, encoding):
    auditor = Auditor(load_rulebooks())
    start, data = len(first.encode(encoding)), (first + second).encode(encoding)
    texts = [hand_text.text for hand_text in hand_texts_of(data)]
    for cut in range(start, len(data), 7):
        taken = whole_hands(data[:cut], auditor, settled=False)
        assert not taken or [hand_text.text for hand_text in hand_texts_of(taken)] in (
            texts[:1],
            texts,
        )
    taken = whole_hands(data[: start + 200], auditor, settled=True)
    assert [hand_text.text for hand_text in hand_texts_of(taken)] == texts[:1]
    assert whole_hands(data, auditor, settled=False) == data


def test_a_half_written_hand_waits_until_it_is_whole(folder):
    rest = stud(2).encode()
    folder.append(stud(1).encode() + rest[:51])
    assert folder.poll() == [(1, 0, 0)]
    for start in range(51, len(rest), 37):
        assert folder.poll() == []
        folder.append(rest[start : start + 37])
    assert folder.poll() == [(1, 1, 0)]
    assert folder.poll(after=PATIENCE) == []
    assert rows(folder.database, "FROM set_aside") == []


def test_a_hand_that_stays_cut_off_is_reported_and_can_still_be_finished(folder):
    folder.append(b"")
    assert folder.poll() == []
    folder.append(STUD[:300].encode())
    assert folder.poll() == folder.poll(after=SETTLE) == []
    assert folder.poll(after=PATIENCE) == [(0, 0, 1)]
    folder.append(STUD[300:].encode())  # with no blank line to close it
    assert folder.poll() == []
    assert folder.poll(after=SETTLE) == [(1, 0, 0)]
    assert rows(folder.database, "SELECT verdict, resolved FROM set_aside") == [("truncated", True)]


def test_an_import_that_fails_is_tried_again(folder):
    folder.append(stud(1).encode())
    folder.database.path.write_text("not a database")
    with pytest.raises(WarehouseError):
        folder.poll()
    folder.database.path.unlink()
    assert folder.poll() == [(1, 0, 0)]
