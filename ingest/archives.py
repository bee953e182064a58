"""The members of a gzip, tar or zip file. Damage raises, or is a member that says so."""

import gzip
import struct
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from typing import IO, Any, Final, cast

from ingest.documents import Document, damage, expands_too_far, refused
from ingest.limits import EXPANDS_TOO_FAR, Refused
from ingest.sources import is_litter, printable, spooled

_ZIP_MEMBER: Final = b"PK\x03\x04"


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
                yield refused(archive.name, damage(archive, gap))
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
    if expands_too_far(entry.file_size, entry.compress_size):
        raise Refused(EXPANDS_TOO_FAR)
    try:
        return folder.open(entry)
    except Exception as error:
        raise Refused(damage(archive, error)) from None


MEMBERS: Final[dict[str, Callable[[Document], Iterator[Document]]]] = {
    "gzip": _gzip,
    "tar": _tar,
    "zip": _zip,
}
