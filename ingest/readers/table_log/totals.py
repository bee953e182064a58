"""Records that give a player's total for the round, where the log gives the chips moved."""

from typing import Any, Final

from ingest.money import money_text
from ingest.readers.table_log.values import signed_money_of

MOVED: Final = "moved"
# For each way of writing amounts, the types of event that give a total.
TOTALLED: Final[dict[str, tuple[str, ...]]] = {
    MOVED: (),
    "raise-to": ("bet", "raise"),
    "round-total": ("bet", "raise", "call"),
}
_LIVE: Final = frozenset(
    ["small_blind", "big_blind", "straddle", "bring_in", "call", "bet", "raise"]
)


def rewrite_amounts(events: list[dict[str, Any]], given: str, wanted: str) -> None:
    """Change a hand's events, in place, from one way of writing amounts to another."""
    totals_given, totals_wanted = TOTALLED[given], TOTALLED[wanted]
    in_round: dict[object, int] = {}
    dealt = False  # blinds come before the first street, and count toward its round
    for event in events:
        kind = event.get("type")
        if kind == "street":
            if dealt:
                in_round = {}
            dealt = True
        elif kind in _LIVE:
            try:
                amount = signed_money_of(event.get("amount"))
            except ValueError:
                continue  # the reader will name it
            player = event.get("player")
            before = in_round.get(player, 0)
            moved = amount - before if kind in totals_given else amount
            in_round[player] = before + moved
            if before:
                event["amount"] = money_text(before + moved if kind in totals_wanted else moved)
