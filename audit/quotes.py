"""The piece of a record that a finding points at, short enough to print."""

import json
from typing import Final

from audit.result import NO_EVENT
from ingest.hand_text import HandText

LONGEST: Final = 200


def quotes_in(
    hand_text: HandText, logged: bool, places: list[tuple[int, int]]
) -> dict[tuple[int, int], str]:
    """By line and event. A table log gives the event, since its line may be the whole hand."""
    lines = hand_text.text.split("\n")
    events = _events(hand_text.text) if logged else []
    quotes: dict[tuple[int, int], str] = {}
    for line, event in places:
        text = ""
        if NO_EVENT < event < len(events):
            text = json.dumps(events[event], ensure_ascii=False)
        elif 0 <= line - hand_text.line < len(lines) and not (logged and line == hand_text.line):
            text = lines[line - hand_text.line].strip()
        if text:
            quotes[line, event] = text if len(text) <= LONGEST else text[:LONGEST] + "..."
    return quotes


def _events(text: str) -> list[object]:
    try:
        hand = json.JSONDecoder().raw_decode(text.lstrip())[0]
    except (ValueError, RecursionError):
        return []
    events = hand.get("events") if isinstance(hand, dict) else None
    return events if isinstance(events, list) else []
