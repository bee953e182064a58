"""The table log: a card room's own export, one JSON object for each hand."""

from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.table_log.build import build_hand
from ingest.readers.table_log.lines import seat_and_event_lines
from ingest.readers.table_log.refusals import not_a_hand, not_json
from ingest.readers.table_log.values import DECODER


def parse(hand_text: HandText) -> Hand | SetAside:
    text = hand_text.text.rstrip()
    try:
        log = DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        return not_json(hand_text, text, error)
    try:
        if isinstance(log, dict):
            return _build(log, text, hand_text.line)
    except (ValueError, KeyError):
        pass  # the schema says which field is wrong, and why
    return not_a_hand(hand_text, text, log)


def _build(log: dict[str, object], text: str, line: int) -> Hand:
    if "\n" not in text:
        return build_hand(log, line, [], [])
    seat_lines, event_lines = seat_and_event_lines(text, line)
    return build_hand(log, line, seat_lines, event_lines)
