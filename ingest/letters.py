"""Looking at a few characters of a line. Compiled, these cost a fraction of `str`'s own methods."""

from typing import Final

from librt.strings import read_u64_le
from mypy_extensions import i64, u64

from ingest.compiled import COMPILED

_SHORT: Final = 5  # a longer word is sooner compared all at once
_EACH_BYTE: Final = 0x0101010101010101
_LOW_BITS: Final = 0x7F7F7F7F7F7F7F7F
_LINE_ENDS: Final = 0x0A0A0A0A0A0A0A0A


def stands_at(text: str, at: i64, word: str) -> bool:
    """As `text.startswith(word, at)`, but false for a negative place."""
    if not COMPILED:
        return at >= 0 and text.startswith(word, at)
    size: i64 = len(word)
    if at < 0 or at + size > len(text):
        return False
    if size > _SHORT:
        return ord(text[at]) == ord(word[0]) and text.find(word, at, at + size) >= 0
    same: i64 = 0
    while same < size and ord(text[at + same]) == ord(word[same]):
        same += 1
    return same == size


def begins(text: str, word: str) -> bool:
    """The word must not be empty."""
    return len(text) > 0 and ord(text[0]) == ord(word[0]) and text.startswith(word)


def begins_any(text: str, words: tuple[str, ...]) -> bool:
    return any(begins(text, word) for word in words)


def ends(text: str, word: str) -> bool:
    """The word must not be empty."""
    return len(text) > 0 and ord(text[-1]) == ord(word[-1]) and text.endswith(word)


def line_ends(data: bytes) -> int:
    """As `data.count(b"\\n")`, but eight bytes at a time."""
    if not COMPILED:
        return data.count(b"\n")
    count: u64 = 0
    at: i64 = 0
    while at + 8 <= len(data):
        others = read_u64_le(data, at) ^ _LINE_ENDS  # each line end is now a zero
        others |= (others & _LOW_BITS) + _LOW_BITS  # and alone lacks its highest bit
        count += 8 - ((others >> 7 & _EACH_BYTE) * _EACH_BYTE >> 56)
        at += 8
    while at < len(data):
        if data[at] == 10:
            count += 1
        at += 1
    return count
