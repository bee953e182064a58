"""The Python API: plain, frozen values over the internal model, which stays free to change."""

from handaudit.library.functions import Error, check, query, read, view
from handaudit.library.hands import Event, Hand, Seat, SetAside
from handaudit.library.verdicts import Finding, Settlement, Verdict

__all__ = [
    "Error", "Event", "Finding", "Hand", "Seat", "SetAside", "Settlement", "Verdict", "check",
    "query", "read", "view",
]  # fmt: skip
