"""msgspec's objection to a hand, as a field and a reason in the log's own terms."""

import re
from difflib import get_close_matches
from typing import Any, Final

from ingest.readers.table_log.build import Misfit
from ingest.readers.table_log.schema import EVENTS
from ingest.readers.table_log.values import quoted

Path = tuple[str | int, ...]

_OBJECTION: Final = re.compile(r"(.*?)(?: - at `\$([\w.\[\]]*)`)?", re.DOTALL)
_UNEXPECTED: Final = re.compile(r"Expected `(\w+)[^`]*`(?:, got| (?:of length )?([<>])= (\d+))")
_EXPECTED: Final = {
    "int": "a whole number",
    "bool": "true or false",
    "str": "text",
    "array": "a list",
    "object": "an object",
}


def field_name(path: Path) -> str:
    """For example `events[3].amount`."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


def misfit_from(objection: str, log: object) -> Misfit:
    match = _OBJECTION.fullmatch(objection)
    assert match is not None
    reason, steps = match[1], re.findall(r"\w+", match[2] or "")
    path: Path = tuple(int(step) if step.isdigit() else step for step in steps)
    value: Any = log
    for step in path:
        value = value[step]
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", reason):
        return Misfit((*path, missing[1]), "it is missing")
    if path[-1:] == ("type",):
        nearest = get_close_matches(str(value)[:40].lower(), EVENTS, n=1)
        hint = f' (the nearest is "{nearest[0]}")' if nearest and isinstance(value, str) else ""
        reason = f"{quoted(value)} is not an event{hint}"
    elif expected := _UNEXPECTED.match(reason):
        reason = _unexpected(value, expected[1], expected[2], expected[3])
    return Misfit(path, reason)


def _unexpected(value: object, kind: str, side: str | None, bound: str | None) -> str:
    if side is None:
        return f"{quoted(value)} is not {_EXPECTED[kind]}"
    if kind == "int":
        return f"{quoted(value)} is {'over' if side == '<' else 'under'} {bound}"
    return f"it has more than {bound} entries" if side == "<" else "it must not be empty"
