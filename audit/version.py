"""Which handaudit is running."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Final

from ingest.compiled import COMPILED

VERSION: Final = "0.1.0"

_JUDGING: Final = ("poker", "ingest", "audit", "warehouse")  # the packages that workers run


def compiled() -> bool:
    return COMPILED


def describe() -> str:
    return f"handaudit {VERSION} ({'compiled' if compiled() else 'plain Python'})"


@cache
def build_id() -> str:
    """The version with a digest of its source, which is the same compiled or plain."""
    root = Path(__file__).parent.parent
    files = {
        path.relative_to(root).as_posix(): path
        for package in _JUDGING
        for path in (root / package).rglob("*")
        if path.suffix in (".py", ".toml")
    }
    digest = sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode() + b"\0" + path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{VERSION}+{digest.hexdigest()[:12]}"
