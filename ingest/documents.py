"""The documents inside a file: itself, or what it holds if its bytes are zip, gzip or tar."""

from collections.abc import Iterator
from typing import IO, Any, Final, cast

from ingest.limits import (
    ARCHIVE_TOO_DEEP,
    EXPANDS_TOO_FAR,
    EXPANSION_ALLOWANCE,
    MAX_ARCHIVE_DEPTH,
    MAX_EXPANSION,
    Refused,
)

HEAD: Final = 4096
_STEP: Final = 1 << 16
# All members together get this much more room than one, so that a bomb does not cost the others.
_MEMBERS_SLACK: Final = 8


class Document:
    """A stream whose first bytes are known. `read` raises only Refused.

    Damage is raised after the good bytes before it have been handed over.
    """

    def __init__(self, name: str, stream: IO[bytes] | None, parent: "Document | None") -> None:
        self.name = name
        self.stream = stream
        self.parent = parent
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.size = 0  # bytes read so far, or all of them for a zip file
        self.filled = 0  # the same, less the zeros at the end
        self.unpacked = 0  # on the root: bytes that came out of it, at every depth
        self.problem = ""
        self._ahead = b""
        self.head = self._ahead = self._fetch(HEAD, [])

    @property
    def root(self) -> "Document":
        """Not kept, since a root that held itself would keep its bytes until a hunt for cycles."""
        return self if self.parent is None else self.parent.root

    def read(self, size: int) -> bytes:
        if self._ahead:
            data, self._ahead = self._ahead[:size], self._ahead[size:]
            return self._fetch(size - len(data), [data])
        data = self._fetch(size, [])
        if not data and self.problem:
            raise Refused(self.problem)
        return data

    def put_back(self, data: bytes) -> None:
        """The next `read` begins with this."""
        self._ahead = data + self._ahead

    def _fetch(self, size: int, parts: list[bytes]) -> bytes:
        """The parts in hand, and up to this much more."""
        while size > 0 and self.stream is not None and not self.problem:
            try:
                part: bytes = cast(Any, self.stream).read1(min(size, _STEP))
            except Refused as refusal:
                self.problem = str(refusal)
                break
            except Exception as error:  # each kind of archive has several of its own
                unreadable = f"the file cannot be read ({error})"
                self.problem = unreadable if self.parent is None else damage(self, error)
                break
            if not part:
                break
            parts.append(part)
            size -= len(part)
            if filled := len(part.rstrip(b"\0")):
                self.filled = self.size + filled
            self._count(len(part))
        return b"".join(parts)

    def _count(self, size: int) -> None:
        self.size += size
        if self.parent is not None:
            self.root.unpacked += size
            alone = expands_too_far(self.size, min(self.parent.size, self.root.size))
            if alone or expands_too_far(self.root.unpacked // _MEMBERS_SLACK, self.root.size):
                self.problem = EXPANDS_TOO_FAR


def refused(name: str, reason: str) -> Document:
    document = Document(name, None, None)
    document.problem = reason
    return document


def documents(document: Document) -> Iterator[Document]:
    """Each must be read before the next is asked for. A member is named `archive/member`."""
    kind = _packing(document.head)
    if not kind:
        yield document
        return
    from ingest.archives import MEMBERS  # their libraries are slow to import

    members = MEMBERS[kind](document)
    if document.depth >= MAX_ARCHIVE_DEPTH:
        yield refused(document.name, ARCHIVE_TOO_DEEP)
        return
    empty = True
    try:
        for member in members:
            empty = False
            yield from documents(member)
        if empty:
            raise Refused("the archive is empty")
    except Refused as refusal:
        yield refused(document.name, str(refusal))
    except Exception as error:
        yield refused(document.name, damage(document, error))


def _packing(head: bytes) -> str:
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    return "tar" if head[257:263] in (b"ustar\x00", b"ustar ") else ""


def expands_too_far(unpacked: int, packed: int) -> bool:
    return unpacked > EXPANSION_ALLOWANCE and unpacked > packed * MAX_EXPANSION


def damage(document: Document, cause: object) -> str:
    """The count tells tonight's damaged archive from last night's of the same name."""
    return f"the archive is damaged or cut short ({cause}; {document.root.size:,} bytes read)"
