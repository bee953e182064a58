"""The files that some paths stand for, in a fixed order."""

import hashlib
import io
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Final

STDIN: Final = "-"

# The files and folders that macOS, Windows and Linux desktops leave beside the user's own.
_LITTER: Final = frozenset([
    ".ds_store", ".localized", "icon\r", "__macosx", ".spotlight-v100", ".fseventsd", ".trashes",
    ".temporaryitems", "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin",
    "system volume information", ".directory",
])  # fmt: skip


# Patterns stay as text: most runs need none of them, and `re` compiles each once when asked.
_URL: Final = r"[A-Za-z][\w+]+://"
_PASSWORDS: Final = (
    r"(?i)([?&;][\w.]*(?:pass|pwd|secret|token|key|odbc_connect)\w*=)[^&]*",
    r"(?s)(://[^:/]*:).*(?=@)",
)


class MissingPath(Exception):
    """A path that was asked for does not exist."""


class Source:
    """One file. `open` and `sha256` raise OSError when it cannot be read."""

    def __init__(self, name: str, path: str, real_path: str = "") -> None:
        self.name = name
        self.path = path
        self._real_path = real_path

    def real_path(self) -> str:
        """With every link followed. It is empty for what has no path."""
        return self._real_path or (os.path.realpath(self.path) if self.path else "")

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return open(self.path, "rb")

    def sha256(self) -> str:
        digest = hashlib.sha256()
        with self.open() as stream:
            while block := stream.read(1 << 16):
                digest.update(block)
        return digest.hexdigest()


class Pipe(Source):
    """Standard input, a named pipe or a stream. It flows once, so hashing keeps a copy on disk."""

    def __init__(self, name: str, path: str, stream: IO[bytes] | None = None) -> None:
        super().__init__(name, path)
        self._stream = stream
        self._copy: IO[bytes] | None = None

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if self._copy is not None:
            self._copy.seek(0)
            return nullcontext(self._copy)
        if self._stream is not None:
            return nullcontext(self._stream)
        if self.path != STDIN:
            return super().open()
        if sys.stdin is None:
            raise OSError("standard input is closed")
        return nullcontext(sys.stdin.buffer)

    def sha256(self) -> str:
        if self._copy is None:
            with self.open() as stream:
                self._copy = spooled(stream)
        return super().sha256()


class Opened(Source):
    """A stream that can be read again, such as an upload. Its name is a label, never a path."""

    def __init__(self, name: str, stream: IO[bytes]) -> None:
        super().__init__(name, "")
        self._stream = stream

    def open(self) -> AbstractContextManager[IO[bytes]]:
        self._stream.seek(0)
        return nullcontext(self._stream)


class InMemory(Opened):
    def __init__(self, name: str, data: bytes) -> None:
        super().__init__(name, io.BytesIO(data))


class Unopenable(Source):
    """Something in a folder that is no file, kept so that it is reported."""

    def __init__(self, name: str, path: str, why: str) -> None:
        super().__init__(name, path)
        self._why = why

    def open(self) -> AbstractContextManager[IO[bytes]]:
        raise OSError(self._why)


def spooled(stream: IO[bytes]) -> IO[bytes]:
    """Copy a stream to a nameless temporary file, which goes when it is closed."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        shutil.copyfileobj(stream, copy)
    except BaseException:
        copy.close()
        raise
    copy.seek(0)
    return copy


def is_url(path: str) -> bool:
    return "://" in path and re.match(_URL, path) is not None


def printable(path: str) -> str:
    """A name that can be printed and stored: valid UTF-8, and with no password if it is a URL."""
    if is_url(path):
        for pattern in _PASSWORDS:
            path = re.sub(pattern, r"\1***", path)
    return path if path.isascii() else os.fsencode(path).decode("utf-8", "backslashreplace")


def is_litter(name: str) -> bool:
    """Whether a name, or a path inside an archive or an upload, is the operating system's own."""
    parts = name.lower().replace("\\", "/").split("/")
    return parts[-1].startswith("._") or not _LITTER.isdisjoint(parts)


def walk(paths: Sequence[str | Source]) -> Iterator[Source]:
    """Every file under `paths`; a missing path raises MissingPath before anything is read."""
    for path in paths:
        if isinstance(path, str) and path != STDIN:
            require(path)
    return _walk(paths)


def require(path: str) -> None:
    try:
        os.lstat(path)
    except PermissionError:
        return  # it may well exist, and is reported as unreadable in its turn
    except (OSError, ValueError):
        why = "a database needs --mapping FILE" if is_url(path) else "no such file or folder"
        raise MissingPath(f"{printable(path)}: {why}") from None


def _walk(paths: Sequence[str | Source]) -> Iterator[Source]:
    for path in paths:
        if isinstance(path, Source):
            yield path
        elif path == STDIN:
            yield Pipe(STDIN, STDIN)
        elif len(paths) == 1 or not is_litter(os.path.basename(path)):  # as `folder/*` names it
            yield from _tree(path)


def _tree(root: str) -> Iterator[Source]:
    entered: set[object] = set()
    pending: list[str | Source] = [root]
    while pending:
        path = pending.pop()
        if isinstance(path, Source):
            yield path
            continue
        name = printable(path)
        try:
            status = os.stat(path)
            if stat.S_ISDIR(status.st_mode):
                # A link back to a folder already entered has nothing new in it. Some Windows
                # drives number every folder 0.
                folder = (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
                if folder not in entered:
                    entered.add(folder)
                    pending += reversed(_entries(path))
                continue
        except OSError as error:
            yield Unopenable(name, path, error.strerror or str(error))
            continue
        if stat.S_ISREG(status.st_mode):
            yield Source(name, path)
        elif path == root:
            yield Pipe(name, path)
        else:
            # Opening a pipe that nobody writes to would stall the whole run.
            yield Unopenable(name, path, "it is a pipe, socket or device, not a file")


def _entries(folder: str) -> list[str | Source]:
    """In order of name. The listing says which are plain files, and the rest must be looked at."""
    real = os.path.join(os.path.realpath(folder), "")
    found: dict[str, str | Source] = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            name, path = entry.name, entry.path
            if not is_litter(name):
                is_plain = entry.is_file(follow_symlinks=False)
                found[name] = Source(printable(path), path, real + name) if is_plain else path
    return [found[name] for name in sorted(found)]
