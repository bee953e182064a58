"""The text of one hand, and what it becomes when it cannot be read."""

from typing import Final

from mypy_extensions import mypyc_attr

TRUNCATED: Final = "truncated"
UNSUPPORTED: Final = "unsupported"
UNREADABLE: Final = "unreadable"
SUMMARY: Final = "summary"  # of a tournament: it was read, and is no hand


@mypyc_attr(acyclic=True)
class HandText:
    """One hand's original text, or a stretch of input that is no hand.

    These five values are all that is needed to read the hand again, so they are what is stored.
    """

    def __init__(self, file: str, line: int, text: str, form: str, context: str = "") -> None:
        self.file = file
        self.line = line  # of the text's first line, from 1
        self.text = text  # with "\n" line ends
        self.form = form  # the format's name; empty when none was recognised
        self.context = context  # what the hand inherits from its file, such as a session header


class SetAside:
    """Why a hand text gave no hand, with whatever was learnt about it first."""

    site: str = ""
    hand_id: str = ""
    game: str = ""
    table: str = ""
    started_at: int | None = None

    def __init__(self, verdict: str, reason: str, line: int) -> None:
        self.verdict = verdict
        self.reason = reason
        self.line = line  # where the trouble is
