"""The Python API: plain, frozen values over the internal model, which stays free to change."""

from handaudit.library.conversions import Conversion, Refusal
from handaudit.library.functions import Error, check, convert, query, read, view
from handaudit.library.hands import Event, Hand, Seat, SetAside
from handaudit.library.verdicts import Finding, Settlement, Verdict

__all__ = [
    "Conversion", "Error", "Event", "Finding", "Hand", "Refusal", "Seat", "SetAside", "Settlement",
    "Verdict", "check", "convert", "query", "read", "view",
]  # fmt: skip
