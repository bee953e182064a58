"""The schema's first objection to a hand, as a field and a reason."""

from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ingest.readers.table_log import vocabulary
from ingest.readers.table_log.schema import Misfit, Path, TableLogHand
from ingest.readers.table_log.values import quoted

_EXPECTED = {
    "int_type": "a whole number",
    "bool_type": "true or false",
    "list_type": "a list",
    "model_type": "an object",
    "model_attributes_type": "an object",
    "literal_error": f'"{vocabulary.FORMAT}"',
}


def objection(log: object) -> tuple[Path, str] | None:
    try:
        TableLogHand.model_validate(log)
    except ValidationError as refusal:
        return _explain(refusal.errors(include_url=False)[0])
    return None


def field_name(path: Path) -> str:
    """For example `events[3].amount`."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


def _explain(error: ErrorDetails) -> tuple[Path, str]:
    path, kind = error["loc"], error["type"]
    if path[:1] == ("events",):
        path = path[:2] + path[3:]  # Pydantic puts the event's type after its index
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Misfit):
        return path + cause.path, str(cause)
    if cause is not None:
        return path, str(cause)
    if kind == "missing":
        return path, "it is missing"
    if kind.startswith("union_tag"):
        return _bad_event_type(path, error["input"])
    if kind in _EXPECTED:
        return path, f"{quoted(error['input'])} is not {_EXPECTED[kind]}"
    return path, error["msg"].lower().replace(" after validation", "")


def _bad_event_type(path: Path, event: object) -> tuple[Path, str]:
    if not isinstance(event, dict):
        return path, f"{quoted(event)} is not an object"
    if "type" not in event:
        return (*path, "type"), "it is missing"
    word = event["type"]
    reason = f"{quoted(word)} is not an event"
    if isinstance(word, str):
        known = vocabulary.kinds_in("stud") | vocabulary.kinds_in(vocabulary.ULTIMATE)
        for nearest in get_close_matches(word[:40].lower(), known, n=1):
            reason += f' (the nearest is "{nearest}")'
    return (*path, "type"), reason
