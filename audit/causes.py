"""One slip in making a table log that explains many errors, such as totals given for increments.

Each likely slip is undone in a sample of the faulty hands, and these are audited again. A real
fault does not go away like that. No verdict ever changes: this only tells where to look first.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, pairwise, permutations
from typing import Any, Final, NamedTuple

from audit.auditor import Auditor
from audit.rulebooks import Rulebooks
from audit.tally import TABLE_LOG, is_suspect
from ingest.hand_text import HandText
from ingest.money import UNIT, money_text
from ingest.readers.table_log import totals
from ingest.readers.table_log.values import signed_money_of

Log = dict[str, Any]

_LEAST: Final = 2  # hands explained
_PATIENCE: Final = 4  # a slip is given up when its misses lead by this many
_WIDESPREAD: Final = 10  # wrong units or order spoil at least one hand in so many
_MONEY: Final = ("the stakes", "the stacks", "the events' amounts")
_AMOUNTS: Final = {
    totals.MOVED: "each amount is already the chips moved, but was taken for a total",
    "raise-to": "raises give the player's total for the round, and calls the chips moved",
    "round-total": "raises and calls give the player's total for the round, not the chips moved",
}
_PHASES: Final = {"buy_in": 0, "ante": 0, "small_blind": 0, "big_blind": 0, "award": 2, "settle": 2}
_PLAY: Final = ("deal", "board", "fold", "check", "call", "bet", "raise")


class Slip(NamedTuple):
    undo: Callable[[Log], bool]  # in place; False if this hand cannot show the slip
    what: str
    way_out: str


def likely_cause(sample: list[str], faulty: int, hands: int, rulebooks: Rulebooks) -> str:
    """A sentence or nothing, given the texts of some of the `faulty` among so many `hands`."""
    auditor = Auditor(rulebooks)
    # One that is faulty only beside the hand before would seem to be cleared by anything.
    texts = [text for text in sample if _log_of(text) and _is_faulty(text, auditor)]
    if len(texts) < _LEAST:
        return ""
    widespread = faulty * _WIDESPREAD >= hands and len(texts) > _LEAST
    slips = [*_amount_slips(), *(_unit_slips() if widespread else ())]
    counts = [_mended(slip, texts, auditor) for slip in slips]
    jumbled = sum([_is_jumbled(_log_of(text)) for text in texts]) if widespread else 0
    most, sampled = max(counts), f"of {len(texts)} faulty hands sampled"
    if jumbled * 2 > len(texts) and jumbled > most:
        return (
            f"events are out of order in {jumbled} {sampled}. Write them in the order of play;"
            " in a mapping, `sequence` must rise through the whole hand."
        )
    if most < _LEAST:
        return ""
    slip = slips[counts.index(most)]
    return f"{slip.what}. Allowing for that clears {most} {sampled}. {slip.way_out}."


def _log_of(text: str) -> Log:
    """Empty unless it has enough of a hand's shape to be altered."""
    try:
        log: Log = json.loads(text, parse_float=str)
        parts = [log.get("stakes") or {}, *log["seats"], *log["events"]]
        words = [event.get(key) or "" for event in log["events"] for key in ("type", "player")]
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        return {}
    shaped = all([isinstance(part, dict) for part in parts])
    return log if shaped and all([isinstance(word, str) for word in words]) else {}


def _is_faulty(text: str, auditor: Auditor) -> bool:
    return is_suspect(auditor.audit(HandText("", 1, text, TABLE_LOG)))


def _mended(slip: Slip, texts: list[str], auditor: Auditor) -> int:
    """How many hands come right without the slip; 0 unless that is most that could show it."""
    mended = missed = 0
    for text in texts:
        log = _log_of(text)
        if not slip.undo(log):
            continue
        if _is_faulty(json.dumps(log), auditor):
            missed += 1
            if missed - mended >= _PATIENCE:
                return 0
        else:
            mended += 1
    return mended if mended > missed else 0


def _amount_slips() -> Iterator[Slip]:
    for taken, meant in permutations(totals.TOTALLED, 2):
        way_out = f'A table log gives the chips moved; in a mapping, set amounts = "{meant}"'
        yield Slip(partial(_reread_amounts, taken, meant), _AMOUNTS[meant], way_out)


def _reread_amounts(taken: str, meant: str, log: Log) -> bool:
    events = log["events"]
    before = [event.get("amount") for event in events]
    totals.rewrite_amounts(events, totals.MOVED, taken)
    totals.rewrite_amounts(events, meant, totals.MOVED)
    return any(
        [_amount(event.get("amount")) != _amount(before[n]) for n, event in enumerate(events)]
    )


def _unit_slips() -> Iterator[Slip]:
    way_out = "Give all money in one unit; in a mapping, money_unit says what 1 is worth"
    for shrink in (True, False):
        size = "large, as if cents were" if shrink else "small, as if whole units were"
        taken_for = "whole units" if shrink else "cents"
        for count in (3, 1, 2):
            for parts in combinations(_MONEY, count):
                which = "all amounts" if count == len(_MONEY) else " and ".join(parts)
                what = f"{which} are 100 times too {size} taken for {taken_for}"
                yield Slip(partial(_rescale, parts, shrink), what, way_out)


def _rescale(parts: tuple[str, ...], shrink: bool, log: Log) -> bool:
    stakes = log.get("stakes") or {}
    places = (
        [(stakes, key) for key in stakes],
        [(seat, "stack") for seat in log["seats"]] + [(log, "carried_in")],
        [(event, "amount") for event in log["events"]],
    )
    amounts: list[int] = []
    for part in parts:
        for holder, key in places[_MONEY.index(part)]:
            if amount := _amount(holder.get(key)):
                amounts.append(amount)
                holder[key] = money_text(amount // 100 if shrink else amount * 100)
    # Cents are whole numbers.
    return bool(amounts) and not (shrink and any([amount % UNIT for amount in amounts]))


def _amount(value: object) -> int:
    try:
        return signed_money_of(value)
    except ValueError:
        return 0


def _is_jumbled(log: Log) -> bool:
    """Antes after the deal, play after the payout, or a clock that keeps going back."""
    events = log["events"]
    kinds = [event.get("type") for event in events]
    phases = [_PHASES.get(kind, 1) for kind in kinds if kind in _PHASES or kind in _PLAY]
    times = [time for event in events if (time := _amount(event.get("at")))]
    return phases != sorted(phases) or sum([one > later for one, later in pairwise(times)]) > 1
