"""One hand in full, and read again for the replayer."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from audit import result
from ingest.cards import cards_text
from ingest.events import BOARD, HOUSE, KIND_NAMES, NO_TIME, SECOND, STREET
from ingest.model import Hand
from ingest.money import UNIT, money_text, to_decimal
from replayer import Step, steps_of
from replayer.words import Writer
from warehouse.database import Connection, records
from warehouse.load.packing import identity_of
from warehouse.queries.errors import NotFound, NotReplayable
from warehouse.queries.findings import select_findings
from warehouse.queries.hands import select_seats
from warehouse.queries.records import Action, Finding, HandDetail, HandRow, Inference, PassedOver
from warehouse.queries.redaction import hide_cards, redact_finding, redact_row, redact_seat
from warehouse.queries.scope import Scope
from warehouse.queries.settlement import settlement_of
from warehouse.queries.sources import Reading, hand_texts, readings
from warehouse.sql import Where, bind


class OpenHand(NamedTuple):
    """Both parts are already as the viewer may see them."""

    detail: HandDetail
    reading: Reading | None

    def steps(self, money: Writer = money_text) -> list[Step]:
        """The replay, with the stored findings."""
        return steps_of(*self.read(), [_as_found(one) for one in self.detail.findings], money)

    def read(self) -> Reading:
        if self.reading is None:
            raise NotReplayable(
                "This version of handaudit cannot read the hand's stored text; run"
                " `handaudit reaudit` to see why."
            )
        return self.reading


def _as_found(stored: Finding) -> result.Finding:
    return result.Finding(
        rule=stored.rule,
        severity=stored.severity,
        street=stored.street or "",
        player=stored.player or "",
        line=stored.line,
        event=result.NO_EVENT if stored.event is None else stored.event,
        expected=stored.expected,
        actual=stored.actual,
        amount=int(stored.amount * UNIT),
        message=stored.message,
        setting=stored.setting or "",
        row_id=stored.row_id or "",
    )


def visible_hand(connection: Connection, scope: Scope, site: str, hand_id: str) -> dict[str, Any]:
    """Its row of `hands`. Raises NotFound."""
    where = scope.hands(Where().among(_keys_of(connection, site, hand_id)))
    where.equal(site=site, hand_id=hand_id)
    sql = f"SELECT {HandRow.columns()}, unchecked FROM {scope.rows('hands')} WHERE ?"
    rows = records(connection, *bind(sql, where))
    if not rows:
        raise NotFound("There is no such hand.")
    return rows[0]


def open_hand(connection: Connection, scope: Scope, site: str, hand_id: str) -> OpenHand:
    row = visible_hand(connection, scope, site, hand_id)
    key = row["hand_key"]
    this = Where().among([key])
    texts = hand_texts(connection, [key])
    reading = hide_cards(readings(connection, {key: row["run_id"]}, texts)[key], scope)
    hand = reading.hand if reading else None
    seats = [redact_seat(seat, hand, scope) for seat in select_seats(connection, this)]
    findings = select_findings(connection, this & scope.findings())
    detail = HandDetail(
        **row,
        net={seat.player: seat.net for seat in seats if seat.dealt_in or seat.net},
        seats=seats,
        actions=list(_actions(hand)) if hand else [],
        findings=[redact_finding(one, reading, scope) for one in findings],
        settlement=settlement_of(connection, scope, key, findings),
        inferences=[Inference(**one._asdict()) for one in hand.inferences] if hand else [],
        passed_over=[
            PassedOver(line=line, text=None if scope.restricted else text, undone=undone)
            for line, text, undone in (hand.passed_over if hand else ())
        ],
        text=None if scope.restricted else texts[key].text,
    )
    return OpenHand(redact_row(detail, scope), reading)


def _keys_of(connection: Connection, site: str, hand_id: str) -> list[int]:
    """The id rules out most batches, as ids tend to rise. The rest are searched by the hash."""
    sql = "SELECT DISTINCT hand_key FROM stored_hands WHERE identity = ? AND hand_id = ?"
    found = connection.execute(sql, [identity_of(site, hand_id), hand_id])
    return [key for (key,) in found.fetchall()]


def _actions(hand: Hand) -> Iterator[Action]:
    names = {HOUSE: "house"} | {index: seat.name for index, seat in enumerate(hand.seats)}
    street = ""
    for index, event in enumerate(hand.events):
        if event.kind == STREET:
            street = event.name
            continue
        yield Action(
            event=index,
            street=street,
            player=names.get(event.player),
            action=KIND_NAMES[event.kind],
            amount=to_decimal(event.amount),
            cards=cards_text(event.cards),
            up_cards=cards_text(event.up),
            all_in=event.all_in,
            detail=event.name,
            seconds=None if event.at == NO_TIME else event.at / SECOND,
            line=event.line,
            run=event.run + 1 if event.kind == BOARD else None,
            inferred=event.inferred,
        )
