"""Bytes to text with "\\n" line ends. charset-normalizer tells the encoding."""

import codecs
import io
from collections.abc import Iterator
from typing import Final

from ingest.documents import Document
from ingest.not_text import refuse_other_than_text

_BLOCK: Final = 1 << 18
# What poker clients and editors write. Of those that fit, the lowest number wins: a hand history
# has too little prose for the library to rank them by language.
_ENCODINGS: Final = {
    "ascii": 0, "utf_8": 0, "cp1252": 1, "latin_1": 2,
    "utf_16": 3, "utf_16_le": 3, "utf_16_be": 3, "utf_32": 3,
}  # fmt: skip
# Byte-order marks turn up wherever files were joined, and some clients pad with NUL or Ctrl-Z.
_PADDING: Final = ("\ufeff", "\x00", "\x1a")


def text_blocks(document: Document) -> Iterator[str]:
    """The document's text, a block at a time. Raises Refused for what is not text."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for index, text in enumerate(_decoded(document)):
        if index == 0:
            refuse_other_than_text(document.head, text[:1000])
        for padding in _PADDING:
            if padding in text:
                text = text.replace(padding, "")
        yield newlines.decode(text)
    yield newlines.decode("", True)


def stretch_text(data: bytes) -> Iterator[str]:
    """The same for a stretch of a document, in which a line feed follows every return."""
    if data.isascii() and b"\0" not in data and b"\x1a" not in data:
        return iter([(data.replace(b"\r", b"") if b"\r" in data else data).decode()])
    return text_blocks(Document("", io.BytesIO(data), None))


def _decoded(document: Document) -> Iterator[str]:
    """Each block is asked about, since the first accent may come at any point in a file."""
    encoding = "utf_8"
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    while block := document.read(_BLOCK):
        if not encoding.startswith(("utf_16", "utf_32")):
            block = decoder.getstate()[0] + block
            encoding = _encoding_of(block)
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield decoder.decode(block)
    yield decoder.decode(b"", True)


def _encoding_of(block: bytes) -> str:
    """Amounts and rules of asterisks look like noise to the library, hence the high threshold."""
    if block.isascii() and b"\0" not in block:
        return "utf_8"
    from charset_normalizer import from_bytes  # which is slow to import

    end = len(block.rstrip(b"\0"))
    width = 4 if b"\0" in block[:end] else 1
    end -= end % width
    while end and not block[end - min(width, 2) : end].isascii():  # no character is cut in half
        end -= width
    fitting = from_bytes(
        block[:end],
        steps=3,
        chunk_size=48,
        threshold=2.5,
        cp_isolation=list(_ENCODINGS),
        preemptive_behaviour=False,  # iPoker declares UTF-8, and writes Windows-1252
    )
    names = [match.encoding.replace("ascii", "utf_8") for match in fitting]
    return min(names, key=lambda name: _ENCODINGS[name], default="utf_8")
