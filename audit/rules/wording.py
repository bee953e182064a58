"""Phrases that several rules' findings share."""

from audit.engine.limits import SMALLEST, Span
from audit.engine.pot_table import PotTable, Turn
from audit.engine.state import BOTTOMLESS
from ingest.events import BRING_IN, CALL, CHECK, DISCARD, FOLD, SECOND, TIMEOUT
from ingest.money import money_text


def did(turn: Turn) -> str:
    """Such as `ana called 3`."""
    event = turn.event
    if event.kind == DISCARD:
        deed = "drew" if event.cards else "stood pat"
    elif event.kind in (FOLD, CHECK, TIMEOUT):
        deed = {FOLD: "folded", CHECK: "checked", TIMEOUT: "timed out"}[event.kind]
    else:
        verb = {CALL: "called", BRING_IN: "brought in for"}.get(event.kind, "put in")
        deed = f"{verb} {money_text(event.amount)}"
    return f"{turn.player.name} {deed}"


def wagered(table: PotTable, turn: Turn) -> str:
    verb = "raised to" if table.round.level else "bet"
    return f"{turn.player.name} {verb} {money_text(turn.total)}"


def sizes(spans: list[Span]) -> str:
    texts: list[str] = []
    for low, high in spans:
        if low == high:
            texts.append(money_text(low))
        elif high > BOTTOMLESS // 2:
            texts.append(f"at least {money_text(low)}")
        elif low % 10 == SMALLEST:  # the least is just whatever exceeds the bet
            texts.append(f"at most {money_text(high)}")
        else:
            texts.append(f"{money_text(low)} to {money_text(high)}")
    return " or ".join(dict.fromkeys(texts))


def distance(total: int, spans: list[Span]) -> int:
    return min([max(low - total, total - high, 0) for low, high in spans])


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def seconds(microseconds: int) -> str:
    return f"{microseconds / SECOND:.6f}".rstrip("0").rstrip(".") + " s"
