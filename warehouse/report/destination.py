"""Writing a report's file: whole or not at all, and never over evidence."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from ingest.model import Hand
from ingest.read import hand_texts_in, read_hand_text
from ingest.sources import Source, printable
from warehouse.database import Database, scalar
from warehouse.errors import WarehouseError

DRAFT: Final = ".handaudit-draft-"

_DUCKDB_MAGIC: Final = b"DUCK"  # after an eight-byte checksum
_SNIFFED: Final = 3  # hand texts


def check_destination(database: Database, out: Path) -> None:
    """Refuse before any work is done."""
    check_place(out)
    if precious := _precious(database, out):
        raise WarehouseError(f"{out} is {precious} and was left untouched; name another with --out")


def check_place(out: Path) -> None:
    if out.is_dir():
        raise WarehouseError(f"{out} is a folder; --out names a file")
    if not Path(os.path.realpath(out)).parent.is_dir():
        raise WarehouseError(f"there is no folder {out.parent} to write it in")


def is_database(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(12)[8:] == _DUCKDB_MAGIC


def _precious(database: Database, out: Path) -> str:
    if database.owns(os.path.realpath(out)):
        return "the database's own file"
    if not out.is_file() or out.stat().st_size == 0:
        return ""
    if is_database(out):
        return "a database"
    # Runs record paths as they were typed, so the contents are the surer sign.
    digest = Source(str(out), str(out)).sha256()
    with database.read() as connection:
        sql = "SELECT 1 FROM files WHERE sha256 = ? OR file IN (?, ?) LIMIT 1"
        names = printable(os.path.abspath(out)), printable(str(out))
        if scalar(connection, sql, [digest, *names]):
            return "a file that was audited"
    first = zip(range(_SNIFFED), hand_texts_in([os.path.abspath(out)]), strict=False)
    if any(isinstance(read_hand_text(hand_text), Hand) for _, hand_text in first):
        return "a hand history"
    return ""


def write_whole(out: Path, parts: Iterable[bytes]) -> None:
    """A reader sees the old file or the new one. A pipe or a device is simply written to."""
    try:
        if out.exists() and not out.is_file():
            with out.open("wb") as stream:
                stream.writelines(parts)
        else:
            _replace(Path(os.path.realpath(out)), parts)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WarehouseError(
            f"cannot write {out}: {error.strerror or error}; check the folder's permissions and"
            " the disk's free space"
        ) from error


def _replace(target: Path, parts: Iterable[bytes]) -> None:
    draft = target.with_name(DRAFT + secrets.token_hex(8))
    try:
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode & 0o777)  # it may have been made private
            stream.writelines(parts)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
