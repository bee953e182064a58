"""Cutting a long document between hands without decoding it, so that workers do the rest."""

import re
from collections.abc import Iterator
from typing import Final

from ingest.documents import Document
from ingest.framing.json_hands import is_signed
from ingest.framing.splitter import Piece, Splitter
from ingest.framing.starts import JSON, XML
from ingest.framing.whole_files import whole_file_form
from ingest.limits import Refused
from ingest.not_text import refuse_other_than_text

WINDOW: Final = 1 << 15  # a few hands of any format

_LONE_RETURN: Final = rb"\r(?!\n)"


def stretches(document: Document, size: int) -> Iterator[bytes]:
    """Runs of whole hands, of about this size, for as long as a sure cut is found.

    Each gives the same hands alone as in its place. The rest, if only a last hand, is left unread.
    """
    if not _is_plain(document.head):
        return
    while not document.problem:
        block = document.read(size + WINDOW)
        cut = _cut(block) if len(block) > 4 * WINDOW else 0
        if not cut or (b"\r" in block and re.search(_LONE_RETURN, block[:cut])):
            document.put_back(block)
            return
        document.put_back(block[cut:])
        yield block[:cut]


def _is_plain(head: bytes) -> bool:
    text = head.decode("utf-8", "replace")
    try:
        refuse_other_than_text(head, text[:1000])
    except Refused:
        return False
    return "\0" not in text and not whole_file_form(text)


def _cut(block: bytes) -> int:
    """The start of a line near the end, on which one hand begins just after another; or 0."""
    start = block.find(b"\n", len(block) - WINDOW) + 1
    if not start:
        return 0
    window = block[start:]
    text = window.decode("utf-8", "replace").replace("\r\n", "\n")
    splitter = Splitter(iter([text]))
    splitter.skip_to_next_hand()
    before: Piece | None = None
    # The window's first piece may lack its beginning, and its last its end.
    while splitter.step() and splitter.position < len(text) and splitter.family != XML:
        for piece in splitter.pieces:
            is_hand = piece[2] and (splitter.family != JSON or is_signed(piece[1]))
            if is_hand and before is not None and _begins_a_line(before, piece, text):
                return len(block) - len(window.split(b"\n", piece[0] - 1)[-1])
            before = piece if is_hand and piece[0] > 1 else None
        splitter.pieces.clear()
    return 0


def _begins_a_line(before: Piece, piece: Piece, text: str) -> bool:
    if piece[0] <= before[0] + before[1].rstrip().count("\n"):
        return False
    return text.split("\n", piece[0] - 1)[-1].lstrip(" \t").startswith(piece[1].lstrip(" \t"))
