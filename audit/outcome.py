"""The audit's whole answer for one hand text."""

from audit.engine.replay import Replay
from audit.remedies import Settlement
from audit.result import Finding, Unchecked
from audit.settings import Settings
from ingest.hand_text import HandText
from ingest.model import Hand


class Outcome:
    """Rules that span hands are judged in a second pass, and are not in `findings` yet."""

    hand: Hand | None = None  # None when the hand text could not be read
    replay: Replay | None = None  # the finished replay of a clean or violations hand
    settings: Settings | None = None  # what it was judged by
    settlement: Settlement | None = None  # of a hand with an error
    site: str = ""
    hand_id: str = ""
    game: str = ""
    table: str = ""
    started_at: int | None = None
    rulebook: str = ""
    reason: str = ""  # why it was not audited, or was void
    reason_line: int = 0
    rake: int = 0
    unchecked: tuple[Unchecked, ...] = ()

    def __init__(self, hand_text: HandText, verdict: str) -> None:
        self.hand_text = hand_text
        self.verdict = verdict
        self.findings: list[Finding] = []
        self.net: dict[str, int] = {}  # by player, buy-ins left out
