"""The table log: a card room's own export, one JSON object for each hand."""

from typing import Final

import msgspec

from ingest.compiled import COMPILED
from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.table_log.build import Misfit, build_hand, build_usual_hand
from ingest.readers.table_log.explain import misfit_from
from ingest.readers.table_log.lines import seat_and_event_lines
from ingest.readers.table_log.refusals import not_a_hand, not_json
from ingest.readers.table_log.schema import TableLogHand
from ingest.readers.table_log.usual import UsualEvents
from ingest.readers.table_log.values import DECODER, read

_decode: Final = msgspec.json.Decoder(TableLogHand, dec_hook=read, float_hook=str.encode).decode


def parse(hand_text: HandText) -> Hand | SetAside:
    text = hand_text.text.rstrip()
    usual = read_usual(text, hand_text.line) if COMPILED else None
    return usual or read_by_schema(hand_text, text)


def read_usual(text: str, line: int) -> Hand | None:
    """The same hand, much sooner if compiled. None unless it is on one line, and usual."""
    if "\n" in text:
        return None
    try:
        usual = UsualEvents(text.encode(), line)
        return build_usual_hand(_decode(usual.rest), line, usual.events, usual.names)
    except (ValueError, IndexError, RecursionError, Misfit):
        return None


def read_by_schema(hand_text: HandText, text: str) -> Hand | SetAside:
    try:
        return _build(_decode(text), text, hand_text.line)
    except (ValueError, RecursionError, Misfit):
        pass  # `json` says where the fault is, and lets a NaN pass in a key that is ignored
    try:
        fields = DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        return not_json(hand_text, text, error)
    try:
        return _build(logged_hand(fields), text, hand_text.line)
    except Misfit as misfit:
        return not_a_hand(hand_text, text, fields, misfit)


def logged_hand(fields: object) -> TableLogHand:
    """Plain dicts and lists, from any source, ready for `build_hand`. Raises Misfit."""
    try:
        return msgspec.convert(fields, TableLogHand, dec_hook=read)
    except msgspec.ValidationError as objection:
        raise misfit_from(str(objection), fields) from None
    except UnicodeEncodeError:
        raise Misfit((), "some text holds half of a Unicode surrogate pair") from None


def _build(log: TableLogHand, text: str, line: int) -> Hand:
    if "\n" not in text:
        return build_hand(log, line, [], [])
    seat_lines, event_lines = seat_and_event_lines(text, line)
    return build_hand(log, line, seat_lines, event_lines)
