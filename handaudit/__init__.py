"""Poker hand-history analytics and rules audit.

The names below are the Python API, which docs/python.md describes. All other modules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Conversion", "Error", "Event", "Finding", "Hand", "Refusal", "Seat", "SetAside", "Settlement",
    "Verdict", "check", "convert", "query", "read", "view",
]  # fmt: skip

if TYPE_CHECKING:
    from handaudit.library.conversions import Conversion, Refusal
    from handaudit.library.functions import Error, check, convert, query, read, view
    from handaudit.library.hands import Event, Hand, Seat, SetAside
    from handaudit.library.verdicts import Finding, Settlement, Verdict
else:

    def __getattr__(name: str) -> object:
        """The API is imported when first used, so that commands do not pay for it."""
        if name not in __all__:
            raise AttributeError(f"module 'handaudit' has no attribute {name!r}")
        return getattr(import_module("handaudit.library"), name)

    def __dir__() -> list[str]:
        return __all__
