"""The verdict and reason for a table-log hand that cannot be read."""

import re
from contextlib import suppress
from json import JSONDecodeError
from typing import Any, Final

from ingest.hand_text import TRUNCATED, UNREADABLE, UNSUPPORTED, HandText, SetAside
from ingest.readers.table_log import vocabulary
from ingest.readers.table_log.build import Misfit
from ingest.readers.table_log.explain import field_name
from ingest.readers.table_log.lines import line_of
from ingest.readers.table_log.values import DECODER, label_of, moment_of, quoted

# What is left unread when the text ends between values, or in a word, a number or an escape.
_STUMP: Final = re.compile(r"|t|tr|tru|f|fa|fal|fals|n|nu|nul|[-.]|[eE][+-]?|\\?u[0-9a-fA-F]{0,4}")
_HEADING: Final = re.compile(
    r'"(site|hand_id|game|table|started_at)"\s*:\s*("[^"\\\n]*"|\d{1,30}\b)'
)


def not_json(hand_text: HandText, text: str, error: Exception) -> SetAside:
    if isinstance(error, RecursionError):
        refusal = SetAside(UNREADABLE, "the JSON is nested too deeply to be a hand", hand_text.line)
    elif not isinstance(error, JSONDecodeError):
        refusal = SetAside(UNREADABLE, "a number has too many digits to read", hand_text.line)
    elif _is_cut_off(text, error):
        reason = "the JSON stops before the hand ends; export the hand again"
        refusal = SetAside(TRUNCATED, reason, hand_text.line + text.count("\n"))
    else:
        problem = error.msg.removesuffix(" at")
        reason = f"not valid JSON at column {error.colno}: {problem[0].lower()}{problem[1:]}"
        refusal = SetAside(UNREADABLE, reason, hand_text.line + error.lineno - 1)
    heading: dict[str, object] = {}
    for key, literal in _HEADING.findall(text):
        with suppress(ValueError):
            heading.setdefault(key, DECODER.decode(literal))
    return _identified(refusal, heading)


def not_a_hand(hand_text: HandText, text: str, log: object, misfit: Misfit) -> SetAside:
    if not isinstance(log, dict):
        return SetAside(UNREADABLE, f"a hand is a JSON object, not {quoted(log)}", hand_text.line)
    if "format" not in log:  # this is some other JSON, so its other faults would only mislead
        misfit = Misfit(("format",), "it is missing")
    elif log.get("unreadable") and isinstance(log["unreadable"], str):
        return _identified(SetAside(UNREADABLE, log["unreadable"], hand_text.line), log)
    refusal = _unsupported(hand_text, text, log) or _against_schema(hand_text, text, log, misfit)
    return _identified(refusal, log)


def _is_cut_off(text: str, error: JSONDecodeError) -> bool:
    if error.msg.startswith("Extra data"):
        return False
    return error.msg.startswith("Unterminated") or _STUMP.fullmatch(text, error.pos) is not None


def _unsupported(hand_text: HandText, text: str, log: dict[str, object]) -> SetAside | None:
    form, game = log.get("format"), log.get("game")
    if not isinstance(form, str) or not form.startswith(vocabulary.FORMAT_FAMILY):
        return None
    if form != vocabulary.FORMAT:
        reason = f'format: this version reads "{vocabulary.FORMAT}", not {quoted(form)}'
        return SetAside(UNSUPPORTED, reason, line_of(text, ("format",), hand_text.line))
    if isinstance(game, str) and game not in vocabulary.STREETS:
        reason = f"game: {quoted(game)} is not a game that can be audited"
        return SetAside(UNSUPPORTED, reason, line_of(text, ("game",), hand_text.line))
    return None


def _against_schema(hand_text: HandText, text: str, log: object, misfit: Misfit) -> SetAside:
    path, reason = misfit.args
    named = f"{field_name(path)}{_row_of(log, path)}: {reason}" if path else reason
    return SetAside(UNREADABLE, named, line_of(text, path, hand_text.line))


def _row_of(log: Any, path: tuple[str | int, ...]) -> str:
    """What finds an event in the room's own tables."""
    item = log[path[0]][path[1]] if len(path) > 2 and isinstance(path[1], int) else {}
    for key, word in (("row_id", "row"), ("sequence", "sequence")):
        if label := _label_or_blank(item.get(key)):
            return f" ({word} {label[:60]})"
    return ""


def _identified(refusal: SetAside, heading: dict[str, object]) -> SetAside:
    refusal.site = _label_or_blank(heading.get("site"))
    refusal.hand_id = _label_or_blank(heading.get("hand_id"))
    refusal.game = _label_or_blank(heading.get("game"))
    refusal.table = _label_or_blank(heading.get("table"))
    with suppress(ValueError):
        refusal.started_at = moment_of(heading.get("started_at"))
    return refusal


def _label_or_blank(value: object) -> str:
    try:
        return label_of(value)
    except ValueError:
        return ""
