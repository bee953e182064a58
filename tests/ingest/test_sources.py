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
from ingest.decoding import text_blocks
from ingest.documents import Document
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
    members = {
        "in.zip": zipped({"h.gz": gzip.compress(HOLDEM.encode())}),
        "t.tgz": gzip.compress(tarred({"stud": STUD})),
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
        (b"PokerStars Tournament #7, No Limit Hold'em\n9 players\n\n", "tournament summary"),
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


def test_folders_are_all_entered_where_the_drive_numbers_none(tmp_path, monkeypatch):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "h").write_text(HOLDEM)
    (tmp_path / "loop").symlink_to(tmp_path)
    real = os.stat

    def unnumbered(*path, **options):
        mode, _, *rest = real(*path, **options)
        return os.stat_result((mode, 0, *rest))

    monkeypatch.setattr(os, "stat", unnumbered)
    assert [one.name for one in walk([str(tmp_path)])] == [f"{tmp_path}/a/h", f"{tmp_path}/b/h"]


def test_litter_is_passed_over_unless_it_is_all_that_was_asked_for(tmp_path):
    litter = [".DS_Store", "._h.txt", "Thumbs.db", "Desktop.ini", "$RECYCLE.BIN/$I1.txt"]
    files = dict.fromkeys(litter, "junk") | {".hidden": HOLDEM}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    for found in (
        hand_texts_in([str(tmp_path)]),
        hand_texts_in([str(path) for path in tmp_path.iterdir()]),
        hand_texts_of(zipped(files)),
        hand_texts_of(tarred(files)),
    ):
        assert [result for _, result in told(found)] == ["9001"]
    assert len(list(walk([str(tmp_path / "Thumbs.db")]))) == 1


def tarred(files, **options):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w", **options) as tar:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            tar.addfile(entry, io.BytesIO(text.encode()))
    return data.getvalue()


THREE = {name: HOLDEM.replace("#9001", f"#{n}") for n, name in enumerate(["a", "b" * 120, "c"], 1)}
PACKED = {
    "tar": tarred(THREE),
    "gnu tar": tarred(THREE, format=tarfile.GNU_FORMAT),
    "tar with a comment": tarred(THREE, pax_headers={"comment": "x"}),
    "tar.gz": gzip.compress(tarred(THREE), mtime=0),
    "gzip": b"".join(gzip.compress(text.encode(), mtime=0) for text in THREE.values()),
    "zip": zipped(THREE),
}


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x40]) + data[at + 1 :]


def results_of(data):
    return [result for _, result in told(hand_texts_of(data))]


@pytest.mark.parametrize("kind", PACKED)
def test_no_damage_to_an_archive_loses_a_hand_in_silence(kind):
    whole = PACKED[kind]
    assert results_of(whole) == ["1", "2", "3"]
    places = range(0, len(whole), 128) if whole[257:262] == b"ustar" else range(0, len(whole), 7)
    damaged = [flipped(whole, at) for at in places]
    if kind != "gzip":  # which may end, or be padded, after any of its parts
        damaged += [whole[:at] + bytes(512) + whole[at + 512 :] for at in places[::4]]
        damaged += [whole[:at] for at in places]
    for data in damaged:
        results = results_of(data)
        assert len(results) >= 3 or not all(result.isdigit() for result in results)


def test_a_tar_is_read_on_past_a_bad_header():
    whole = PACKED["gnu tar"]
    first, damage, *rest = results_of(flipped(whole, whole.index(b"././@LongLink")))
    assert (first, "damaged" in damage, rest) == ("1", True, ["2", "3"])


def test_a_bad_checksum_after_the_tars_end_is_reported():
    *hands, damage = results_of(flipped(PACKED["tar.gz"], -6))
    assert "CRC" in damage
    assert hands == ["1", "2", "3"]


def test_zips_joined_end_to_end_are_not_taken_for_the_last():
    assert "does not list" in results_of(zipped(THREE) + zipped({"d": STUD}))[-1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_character_cut_by_a_block_or_the_files_end_spoils_no_other(encoding):
    hand = HOLDEM.replace("ana", "Жора€😀")
    before = "Dealer: shuffle\n" * (1 << 14)  # one block of UTF-8
    for shift in range(1, 5):
        data = (before[hand.index("Ж") + shift :] + hand + "\n\n€").encode(encoding)[:-1]
        assert hand in "".join(text_blocks(Document("-", io.BytesIO(data), None)))


@pytest.mark.parametrize("shift", range(4))
def test_an_only_accent_in_the_last_bytes_is_read(shift):
    text = "player" + "s" * shift + "\nJosé\n"
    assert "".join(text_blocks(Document("-", io.BytesIO(text.encode("cp1252")), None))) == text
