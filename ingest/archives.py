"""The documents inside a file: itself, or what it holds if its bytes are zip, gzip or tar."""

import gzip
import struct
import tarfile
import zipfile
import zlib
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
from ingest.sources import is_litter, printable, spooled

HEAD: Final = 4096
_STEP: Final = 1 << 16
# All members together get this much more room than one, so that a bomb does not cost the others.
_MEMBERS_SLACK: Final = 8
_ZIP_MEMBER: Final = b"PK\x03\x04"
_DAMAGE: Final = (
    OSError, EOFError, ValueError, RuntimeError, OverflowError,
    struct.error, zlib.error, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip


class Document:
    """A stream whose first bytes are known. `read` raises only Refused.

    Damage is raised after the good bytes before it have been handed over.
    """

    def __init__(self, name: str, stream: IO[bytes] | None, parent: "Document | None") -> None:
        self.name = name
        self.stream = stream
        self.parent = parent
        self.root: Document = self if parent is None else parent.root
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.size = 0  # bytes read so far, or all of them for a zip file
        self.filled = 0  # the same, less the zeros at the end
        self.unpacked = 0  # on the root: bytes that came out of it, at every depth
        self.problem = ""
        self._ahead = b""
        self.head = self._ahead = self._fetch(HEAD)

    def read(self, size: int) -> bytes:
        if self._ahead:
            data, self._ahead = self._ahead[:size], self._ahead[size:]
            return data + self._fetch(size - len(data))
        data = self._fetch(size)
        if not data and self.problem:
            raise Refused(self.problem)
        return data

    def _fetch(self, size: int) -> bytes:
        parts: list[bytes] = []
        while size > 0 and self.stream is not None and not self.problem:
            try:
                part: bytes = cast(Any, self.stream).read1(min(size, _STEP))
            except Refused as refusal:
                self.problem = str(refusal)
                break
            except _DAMAGE as error:
                unreadable = f"the file cannot be read ({error})"
                self.problem = unreadable if self.parent is None else _damage(self, error)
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
            alone = _expands_too_far(self.size, min(self.parent.size, self.root.size))
            if alone or _expands_too_far(self.root.unpacked // _MEMBERS_SLACK, self.root.size):
                self.problem = EXPANDS_TOO_FAR


def refused(name: str, reason: str) -> Document:
    document = Document(name, None, None)
    document.problem = reason
    return document


def documents(document: Document) -> Iterator[Document]:
    """Each must be read before the next is asked for. A member is named `archive/member`."""
    head = document.head
    if head.startswith(b"\x1f\x8b"):
        members = _gzip(document)
    elif head.startswith((_ZIP_MEMBER, b"PK\x05\x06")):
        members = _zip(document)
    elif head[257:263] in (b"ustar\x00", b"ustar "):
        members = _tar(document)
    else:
        yield document
        return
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
    except _DAMAGE as error:
        yield refused(document.name, _damage(document, error))


def _gzip(archive: Document) -> Iterator[Document]:
    with gzip.GzipFile(fileobj=cast(Any, archive), mode="rb") as stream:
        yield Document(archive.name, cast(Any, stream), archive)


def _tar(archive: Document) -> Iterator[Document]:
    """tarfile passes over a bad header in silence, so every byte is accounted for here."""
    end = 0
    with tarfile.open(fileobj=cast(Any, archive), mode="r|", ignore_zeros=True) as tar:
        for entry in tar:
            comment_first = not end and bool(tar.pax_headers)  # as `git archive` writes
            if entry.offset > end and not comment_first:
                gap = f"no member can be read from byte {end:,} to {entry.offset:,}"
                yield refused(archive.name, _damage(archive, gap))
            end = tar.offset
            if entry.isfile() and not is_litter(entry.name):
                name = f"{archive.name}/{printable(entry.name)}"
                yield Document(name, tar.extractfile(entry), archive)
    if archive.filled > end or archive.size < end + tarfile.BLOCKSIZE:
        raise tarfile.ReadError(f"no member or end mark can be read from byte {end:,} on")


def _zip(archive: Document) -> Iterator[Document]:
    # A zip file's index is at its end, so one that is piped or nested goes to disk first.
    stream = archive.stream
    if archive.parent is None and stream is not None and stream.seekable():
        archive.size = stream.seek(0, 2)
        yield from _zip_members(archive, stream)
    else:
        with spooled(cast(Any, archive)) as copy:
            yield from _zip_members(archive, copy)


def _zip_members(archive: Document, stream: IO[bytes]) -> Iterator[Document]:
    with zipfile.ZipFile(stream) as folder:
        if "[Content_Types].xml" in folder.NameToInfo:
            raise Refused("this is an office document, not a hand history; save it as plain text")
        for entry in sorted(folder.infolist(), key=lambda entry: entry.filename):
            if (entry.filename.endswith("/") and not entry.file_size) or is_litter(entry.filename):
                continue
            name = f"{archive.name}/{entry.filename}"
            try:
                member = _open_member(archive, folder, entry)
            except Refused as refusal:
                yield refused(name, str(refusal))
                continue
            with member:
                yield Document(name, member, archive)
        if archive.head.startswith(_ZIP_MEMBER) and not _all_listed(folder.infolist(), stream):
            raise zipfile.BadZipFile("it holds files that its index does not list")


def _all_listed(entries: list[zipfile.ZipInfo], stream: IO[bytes]) -> bool:
    """zipfile trusts the last index that it finds, even a damaged one or that of an inner zip."""
    listed = {entry.header_offset for entry in entries}
    for entry in entries:
        stream.seek(entry.header_offset + 26)
        name_size, extra_size = struct.unpack("<HH", stream.read(4))
        end = stream.seek(name_size + extra_size + entry.compress_size, 1)
        following = stream.read(28).find(_ZIP_MEMBER)  # up to 24 bytes of sizes may come first
        if following >= 0 and end + following not in listed:
            return False
    return 0 in listed


def _open_member(archive: Document, folder: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise Refused("the file is protected by a password; unpack it first")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile cannot bound the memory that the rarer methods take.
        raise Refused("the file is packed by a method that is not read; unpack it first")
    if _expands_too_far(entry.file_size, entry.compress_size):
        raise Refused(EXPANDS_TOO_FAR)
    try:
        return folder.open(entry)
    except _DAMAGE as error:
        raise Refused(_damage(archive, error)) from None


def _expands_too_far(unpacked: int, packed: int) -> bool:
    return unpacked > EXPANSION_ALLOWANCE and unpacked > packed * MAX_EXPANSION


def _damage(document: Document, cause: object) -> str:
    """The count tells tonight's damaged archive from last night's of the same name."""
    return f"the archive is damaged or cut short ({cause}; {document.root.size:,} bytes read)"
