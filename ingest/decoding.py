"""Bytes to text with "\\n" line ends. The encoding is told from the content."""

import codecs
import io
from collections.abc import Iterator
from typing import Final

from ingest.archives import Document
from ingest.limits import Refused

_BLOCK: Final = 1 << 18
_FALLBACK: Final = "handaudit-windows-1252"
_WINDOWS_1252: Final = tuple(
    [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]
)
_BOMS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_PICTURE: Final = "a picture, not a hand history"
_OTHER_ARCHIVE: Final = "a kind of archive that is not read; unpack it, or use zip or gzip"
_SIGNATURES: Final = (
    (b"\x89PNG", _PICTURE),
    (b"\xff\xd8\xff", _PICTURE),
    (b"GIF87a", _PICTURE),
    (b"GIF89a", _PICTURE),
    (b"II*\x00", _PICTURE),
    (b"MM\x00*", _PICTURE),
    (b"%PDF-", "a PDF, not a hand history; use the text file that the site wrote"),
    (b"{\\rtf", "a rich-text document, not a hand history; save it as plain text"),
    (b"7z\xbc\xaf", _OTHER_ARCHIVE),
    (b"Rar!\x1a", _OTHER_ARCHIVE),
    (b"\xfd7zXZ", _OTHER_ARCHIVE),
    (b"BZh91AY", _OTHER_ARCHIVE),
    (b"\x28\xb5\x2f\xfd", _OTHER_ARCHIVE),
)
_CONTROLS: Final = bytes([*range(1, 9), *range(14, 26), *range(28, 32)])
# Byte-order marks turn up wherever files were joined, and some clients pad with NUL or Ctrl-Z.
_PADDING: Final = ("\ufeff", "\x00", "\x1a")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _WINDOWS_1252[error.object[error.start]], error.start + 1


# Deciding byte by byte needs no look-ahead, so a first odd byte may come at any point.
codecs.register_error(_FALLBACK, _as_windows_1252)


def text_blocks(document: Document) -> Iterator[str]:
    """The document's text, a block at a time. Raises Refused for what is not text."""
    encoding = _encoding(document.head)
    errors = _FALLBACK if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    while True:
        data = document.read(_BLOCK)
        text = decoder.decode(data, not data)
        for padding in _PADDING:
            if padding in text:
                text = text.replace(padding, "")
        yield newlines.decode(text, not data)
        if not data:
            return


def _encoding(head: bytes) -> str:
    for signature, what in _SIGNATURES:
        if head.startswith(signature):
            raise Refused(f"this is {what}")
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and min(even, odd) * 8 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if controls * 20 > len(head):
        raise Refused("this is a binary file, not a hand history")
    return "utf-8"
