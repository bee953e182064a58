"""The rows of a PokerNow log, as the site writes them or as a spreadsheet saves them again."""

import re
from typing import Final, NamedTuple

START: Final = re.compile(r"-- starting hand #(\d{1,9})(?: +\(id: (\w{1,40})\))?")
PLAYER: Final = r'"(.{1,100}?) [@#] ([\w-]{1,40})"'
STACKS: Final = ("Player stacks:", "Players stacks:")

# An entry may span lines, and only its last has the time and the order.
_ROW_END: Final = re.compile(
    r'([,;\t]) ?"?(\d[\d/.-]{5,9}[T ]\d\d?:[\d:.]{2,12}[\w:+ -]{0,7})"?'
    r'(?:\1 ?"?(\d[\d.,E+]{0,24})"?)?(?:\1.{0,100})?$'
)
_HEADING: Final = re.compile(r"\W{0,9}(?:entry\W{1,4}at\b|sep=.$)", re.IGNORECASE)
_TAIL: Final = 180


class Row(NamedTuple):
    entry: str
    at: str
    order: str
    line: int
    last_line: int


def logs_in(text: str, first_line: int) -> list[list[Row]]:
    """The rows under each heading, in the file's order. A damaged row has no time."""
    logs: list[list[Row]] = [[]]
    held: list[Row] = []  # lines that may be the beginning of an entry
    for number, raw in enumerate(text.split("\n"), first_line):
        line = raw.strip().lstrip(",;")
        if not line:
            continue
        end = _ROW_END.search(line, max(len(line) - _TAIL, 0))
        if held and line.startswith('"') and (end is None or end.start() > 1):
            logs[-1] += held
            held = []
        if _HEADING.match(line):
            logs[-1] += held
            held = []
            logs.append([])
        elif end is None:
            held.append(Row(_unquoted(line), "", "", number, number))
        else:
            entry = _unquoted(line[: end.start()])
            whole = "\n".join([*[row.entry for row in held], entry])
            first = held[0].line if held else number
            logs[-1].append(Row(whole, end[2], end[3] or "", first, number))
            held = []
    logs[-1] += held
    return [log for log in logs if log]


def _unquoted(cell: str) -> str:
    quoted = cell.startswith('"')
    return (cell[1:].removesuffix('"').replace('""', '"') if quoted else cell).strip()


def is_oldest_first(rows: list[Row]) -> bool:
    """By the order column where a spreadsheet has not rounded it away, and else by the time."""
    timed = [row for row in rows if row.at] or rows
    first, last = timed[0], timed[-1]
    if first.order.isdecimal() and last.order.isdecimal() and first.order != last.order:
        return int(first.order) < int(last.order)
    return first.at < last.at


def in_order(rows: list[Row], oldest_first: bool) -> list[Row]:
    """Sorting a log by time leaves the rows of one instant newest first, so those are sorted."""
    if not oldest_first:
        return rows[::-1]
    instants: list[list[Row]] = []
    for row in rows:
        if instants and instants[-1][0].at == row.at:
            instants[-1].append(row)
        else:
            instants.append([row])
    return [row for instant in instants for row in sorted(instant, key=_order)]


def _order(row: Row) -> str:
    return row.order
