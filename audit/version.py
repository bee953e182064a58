"""Which handaudit is running."""

from typing import Final

from ingest import events

VERSION: Final = "0.1.0"


def compiled() -> bool:
    return not events.__file__.endswith(".py")


def describe() -> str:
    return f"handaudit {VERSION} ({'compiled' if compiled() else 'plain Python'})"
