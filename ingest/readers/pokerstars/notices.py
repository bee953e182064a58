"""Lines that change nothing in a hand, though they may speak of money or cards."""

import re
from typing import Final

_CHAT: Final = re.compile(r' (?:\[\w{1,20}\] )?said, ?"')
_NOTICE: Final = re.compile(
    r" (?:leaves the table|is (?:dis)?connected|has (?:been )?(?:dis|re)connected|has returned"
    r"|has timed out|is sitting out|sits out|was removed from the table|will be allowed to play"
    r"|finished the tournament|re-?buys and rec|takes the add-on|wins the tournament"
    r"|wins an? .{0,80}(?:entry|ticket|seat)|for (?:eliminating|splitting the elimination of) )"
    r"|^(?:Pair on board|Betting is capped|No low hand|The deck is reshuffled|Hand was run "
    r"|Hand #\d{1,5}:$)"
)
# A tournament's pots are in chips, so real money there is a prize or a bounty.
_CASH: Final = r"(?:[$€£₹¥]\s?\d|\d\s?[$€£])"
_PRIZE: Final = (
    r" (?:wins|won|receives|received|splits?|cashe[sd] out|re-?buys|adds on) .{0,60}" + _CASH
)


def is_chat(line: str) -> bool:
    return _CHAT.search(line) is not None


def is_notice(line: str, tournament: bool) -> bool:
    return bool(_NOTICE.search(line) or (tournament and re.search(_PRIZE, line)))


def names_cash(line: str) -> bool:
    return re.search(_CASH, line) is not None
