import gzip
import hashlib
import io
import os
import pickle
import sys
import tarfile

import pytest

from ingest import limits
from ingest.chunks import chunks
from ingest.hand_text import HandText
from ingest.model import Hand
from ingest.read import hand_texts_in, hand_texts_of, read_hand_text
from ingest.sources import MissingPath, walk
from tests.ingest.stars_hands import HOLDEM, STUD
from tests.ingest.support import zipped


def told(hand_texts):
    """Each hand text's file, with its hand's id or the reason why it has none."""
    reads = [(hand_text.file, read_hand_text(hand_text)) for hand_text in hand_texts]
    return [(file, r.hand_id if isinstance(r, Hand) else r.reason) for file, r in reads]


def test_folders_are_walked_in_order_whatever_the_files_are_called(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "b.png").write_text(HOLDEM)
    (tmp_path / "a" / "z").write_text(STUD)
    assert told(hand_texts_in([str(tmp_path)])) == [
        (f"{tmp_path}/a/z", "9002"),
        (f"{tmp_path}/b.png", "9001"),
    ]


def test_a_missing_path_is_refused_before_anything_is_read(tmp_path):
    with pytest.raises(MissingPath, match="nowhere"):
        walk([str(tmp_path), str(tmp_path / "nowhere")])


def test_loops_broken_links_and_pipes_do_not_stop_a_folder(tmp_path):
    (tmp_path / "a-loop").symlink_to(tmp_path)
    (tmp_path / "b-self").symlink_to(tmp_path / "b-self")
    (tmp_path / "c-gone").symlink_to(tmp_path / "gone")
    os.mkfifo(tmp_path / "d-pipe")
    (tmp_path / "e").write_text(HOLDEM)
    results = [result for _, result in told(hand_texts_in([str(tmp_path)]))]
    assert [result.partition(":")[0] for result in results] == [
        *["the file cannot be opened"] * 3,
        "9001",
    ]


def test_standard_input_can_be_hashed_and_then_read(monkeypatch):
    data = zipped({"h.txt": HOLDEM})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    (source,) = walk(["-"])
    assert source.sha256() == hashlib.sha256(data).hexdigest()
    assert [chunk.file for chunk in pickle.loads(pickle.dumps(list(chunks(source))))] == ["-/h.txt"]


def test_archives_are_opened_inside_one_another():
    tarred = io.BytesIO()
    with tarfile.open(fileobj=tarred, mode="w:gz") as tar:
        entry = tarfile.TarInfo("stud")
        entry.size = len(STUD)
        tar.addfile(entry, io.BytesIO(STUD.encode()))
    members = {
        "in.zip": zipped({"h.gz": gzip.compress(HOLDEM.encode())}),
        "t.tgz": tarred.getvalue(),
        "__MACOSX/._in.zip": b"\0\5\26\7",
    }
    assert told(hand_texts_of(zipped(members), "x")) == [
        ("x/in.zip/h.gz", "9001"),
        ("x/t.tgz/stud", "9002"),
    ]


def test_archives_nested_too_deep_are_refused():
    data = HOLDEM.encode()
    for _ in range(limits.MAX_ARCHIVE_DEPTH):
        data = gzip.compress(data)
    assert told(hand_texts_of(data)) == [("-", "9001")]
    assert told(hand_texts_of(gzip.compress(data))) == [("-", limits.ARCHIVE_TOO_DEEP)]


def test_bombs_are_refused_and_the_rest_goes_on():
    bomb = b" " * (limits.EXPANSION_ALLOWANCE + (2 << 20))
    members = {"a": bomb, "b.gz": gzip.compress(bomb), "c": HOLDEM}
    assert told(hand_texts_of(zipped(members))) == [
        ("-/a", limits.EXPANDS_TOO_FAR),
        ("-/b.gz", limits.EXPANDS_TOO_FAR),
        ("-/c", "9001"),
    ]


def test_a_cut_archive_gives_the_hands_before_the_cut():
    text = "".join(HOLDEM.replace("#9001", f"#{n * n}") for n in range(300))
    results = told(hand_texts_of(gzip.compress(text.encode())[:-200]))
    assert len(results) > 200
    assert results[2] == ("-", "4")
    assert "damaged or cut short" in results[-1][1]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "picture"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (bytes(range(256)) * 9, "binary"),
        (b"PK\x03\x04 and no more", "damaged"),
        (zipped({}), "archive is empty"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "office document"),
        (b"Dear all,\n\nlunch is at one.\n", "no hand history"),
        (b'{"name": "a"}\n{"name": "b"}\n' * 200, "JSON is not a hand"),
        (b"[" * 50_000, "nesting limit"),
        (b"x" * 3_000_000, "length limit"),
        (b"PokerStars Tournament #7, No Limit Hold'em\nBuy-In: $1\n\n" * 2, "tournament summary"),
        (b"Winamax Poker - Tournament summary : Night(12)\n", "Winamax tournament summary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_hand_is_named_once_and_again_from_storage(data, words):
    (hand_text,) = hand_texts_of(data)
    aside = read_hand_text(hand_text)
    assert aside.verdict == "unreadable"
    assert words in aside.reason
    stored = HandText(
        hand_text.file, hand_text.line, hand_text.text, hand_text.form, hand_text.context
    )
    assert read_hand_text(stored).reason == aside.reason


def test_windows_1252_is_recognised_however_late_it_shows():
    data = (HOLDEM * 400 + HOLDEM.replace("ana", "Zoë€")).encode("cp1252")
    assert read_hand_text(list(hand_texts_of(data))[-1]).seats[0].name == "Zoë€"
