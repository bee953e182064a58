"""A further record of a stored hand is a repeat, a copy that adds to it, or a conflict.

Its stored texts are read again to tell which, so nothing rests on how an earlier version read them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final

import polars as pl

from audit.auditor import Auditor
from audit.outcome import Outcome
from audit.result import Finding
from audit.rulebooks import Rulebooks
from audit.rules.table.conflicting_record import conflict
from ingest.copies import cut_short, other_players, says_the_same
from ingest.hand_text import HandText
from ingest.identity import play_digest, same_play
from ingest.model import UNSTATED
from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.load.columns import IMPORTED, Columns
from warehouse.load.work import audit_copies

CONFLICTING: Final = "conflicting"

_HELD: Final = """
WITH held AS (FROM derived_records WHERE identity IN (FROM asked))
SELECT held.identity, hand_key, is_aside, h.run_id, t.file, t.line, text, form, context
FROM held JOIN stored_texts t USING (hand_key)
LEFT JOIN (SELECT hand_key, run_id FROM hands) h USING (hand_key)
WHERE NOT is_aside OR hand_key IN (SELECT hand_key FROM standing_set_aside WHERE verdict = ?)
ORDER BY NOT is_hand, hand_key
"""


@dataclass
class _Held:
    """A stored hand, judged by the rulebooks of `run_id`."""

    hand_key: int
    run_id: int
    auditor: Auditor
    copies: dict[int, Outcome] = field(default_factory=dict)  # by the keys of their texts
    rivals: list[Outcome] = field(default_factory=list)  # the records that conflict with it
    grown: bool = False

    def whole_copies(self) -> dict[int, Outcome]:
        """The first of them is the one that the hand's lines refer to."""
        read = {key: one for key, one in self.copies.items() if one.verdict in IMPORTED}
        return {
            key: one
            for key, one in read.items()
            if not any(cut_short(one.hand_text, other.hand_text) for other in read.values())
        }


@dataclass
class Sorted:
    """What becomes of the later records, by their keys. Any that is not named is a repeat."""

    copies: list[int] = field(default_factory=list)
    conflicting: dict[int, str] = field(default_factory=dict)  # with the reason
    conflicting_again: list[int] = field(default_factory=list)  # by origin
    findings: list[tuple[int, str, Finding]] = field(default_factory=list)  # hand key, file
    merged: Columns = field(default_factory=Columns)  # each hand that has gained a copy
    merged_rows: list[dict[str, Any]] = field(default_factory=list)  # more columns for those


def sort_out(
    connection: Connection,
    later: pl.DataFrame,
    rulebooks: Rulebooks,
    rulebooks_of: Callable[[int], Rulebooks],
) -> Sorted:
    hands = _held(connection, later, rulebooks_of)
    result = Sorted()
    for row in later.iter_rows(named=True):
        held, key = hands[row["identity"]], row["hand_key"]
        text = HandText(row["file"], row["text_line"], row["text"], row["form"], row["context"])
        new = held.auditor.audit(text)
        whole = list(held.whole_copies().values())
        if any(_repeats(new, one) for one in held.copies.values()):
            continue
        if any(_repeats(new, one) for one in held.rivals):
            result.conflicting_again.append(row["origin"])
        elif all(_agree(new, one) for one in whole):
            held.copies[key], held.grown = new, True
            result.copies.append(key)
        else:
            held.rivals.append(new)
            first = whole[0].hand_text
            place = f"{first.file}:{whole[0].hand.line if whole[0].hand else first.line}"
            result.conflicting[key] = f"its play or money differs from the record at {place}"
            if finding := _conflict(row, place, rulebooks):
                result.findings.append((held.hand_key, row["file"], finding))
    for held in hands.values():
        if held.grown and (whole_keys := list(held.whole_copies())):
            keys = list(dict.fromkeys([whole_keys[0], *held.copies]))
            texts = [held.copies[key].hand_text for key in keys]
            result.merged.add(audit_copies(held.auditor, texts), held.hand_key)
            listed = " ".join(map(str, keys))
            result.merged_rows.append({"run_id": held.run_id, "text_keys": listed})
    return result


def _held(
    connection: Connection, later: pl.DataFrame, rulebooks_of: Callable[[int], Rulebooks]
) -> dict[int, _Held]:
    hands: dict[int, _Held] = {}
    auditors: dict[int, Auditor] = {}
    rows = fetch(connection, _HELD, [CONFLICTING], asked=later.select("identity"))
    for identity, key, is_aside, run_id, *text in rows.iter_rows():
        if identity not in hands:
            if run_id not in auditors:
                auditors[run_id] = Auditor(rulebooks_of(run_id), trace=True)
            hands[identity] = _Held(key, run_id, auditors[run_id])
        held = hands[identity]
        outcome = held.auditor.audit(HandText(*text))
        if is_aside:
            held.rivals.append(outcome)
        elif run_id is None or key == held.hand_key:  # not a twin under an old spelling of its site
            held.copies[key] = outcome
    return hands


def _repeats(new: Outcome, old: Outcome) -> bool:
    if new.hand is None or old.hand is None or cut_short(old.hand_text, new.hand_text):
        return False
    return says_the_same(new.hand, old.hand)


def _agree(one: Outcome, other: Outcome) -> bool:
    """Whether both can be true. Whole texts in one format must match in every public detail."""
    if cut_short(one.hand_text, other.hand_text) or cut_short(other.hand_text, one.hand_text):
        return True
    hand, copy = one.hand, other.hand
    if hand is None or copy is None or other_players(hand, copy):
        return False
    cards, other_cards = _down_cards(one), _down_cards(other)
    if any(held != other_cards.get(seat, held) for seat, held in cards.items()):
        return False
    both_summed = (hand.stated_pot == UNSTATED) == (copy.stated_pot == UNSTATED)
    if one.hand_text.form == other.hand_text.form and both_summed:
        return play_digest(hand) == play_digest(copy)
    return same_play(hand, copy) and _nets(one) == _nets(other)


def _down_cards(outcome: Outcome) -> dict[int, list[int]]:
    """By seat number, wherever all of them are known."""
    if outcome.hand is None or outcome.replay is None:
        return {}
    players = zip(outcome.hand.seats, outcome.replay.table.players, strict=True)
    return {
        seat.number: sorted(one.down) for seat, one in players if min(one.down, default=-1) >= 0
    }


def _nets(outcome: Outcome) -> dict[int, int]:
    seats = outcome.hand.seats if outcome.hand else []
    return {seat.number: outcome.net[seat.name] for seat in seats if outcome.net.get(seat.name)}


def _conflict(row: dict[str, Any], first_place: str, rulebooks: Rulebooks) -> Finding | None:
    settings = rulebooks.settings(row["site"], row["named_rulebook"], row["game"])
    return conflict(row["hand_id"], first_place, row["file"], row["line"], settings)
