"""Files that are no text at all, named so that the user knows what to send instead."""

import re
from typing import Final

from ingest.limits import Refused

NEEDS_MAPPING: Final = (
    "a table of rows, which needs a mapping: `handaudit draft FOLDER` writes one for --mapping"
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
    (b"PAR1", NEEDS_MAPPING),
    (b"SQLite format 3", NEEDS_MAPPING),
    (b"7z\xbc\xaf", _OTHER_ARCHIVE),
    (b"Rar!\x1a", _OTHER_ARCHIVE),
    (b"\xfd7zXZ", _OTHER_ARCHIVE),
    (b"BZh91AY", _OTHER_ARCHIVE),
    (b"\x28\xb5\x2f\xfd", _OTHER_ARCHIVE),
)
_CONTROL: Final = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def refuse_other_than_text(head: bytes, text: str) -> None:
    """Given how a document begins, as bytes and decoded."""
    for signature, what in _SIGNATURES:
        if head.startswith(signature):
            raise Refused(f"this is {what}")
    if len(_CONTROL.findall(text)) * 20 > len(text):
        raise Refused("this is a binary file, not a hand history")
