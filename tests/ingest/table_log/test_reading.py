import json

import pytest

from converter.table_log import dump_hand
from ingest import events, model
from ingest.cards import UNKNOWN, parse_cards
from tests.ingest.table_log.logs import pot_log, read, ultimate_log
from tests.outside import EXAMPLES, needs_examples


def facts(hand):
    """Everything that a Hand holds, in a form that can be compared."""

    def plain(part):
        names = [name for name in dir(part) if not name.startswith("_")]
        return {name: getattr(part, name) for name in names if not callable(getattr(part, name))}

    return plain(hand) | {
        "stakes": plain(hand.stakes),
        "seats": [plain(seat) for seat in hand.seats],
        "events": [plain(event) for event in hand.events],
    }


def test_the_heading_and_seats():
    hand = read(pot_log())
    assert (hand.site, hand.table, hand.hand_id, hand.number) == ("riverboat", "deck-2", "r-17", 17)
    assert (hand.limit, hand.currency, hand.button, hand.carried_in) == ("fixed", "EUR", 5, 30_000)
    assert hand.started_at == 1_777_667_400  # 20:30 UTC
    assert hand.records & (model.BURNS | model.LOOKS | model.DEALS) == model.BURNS | model.DEALS
    assert [(s.number, s.name, s.stack, s.protections, s.dealt_in) for s in hand.seats] == [
        (2, "kit", 400_000, 0, True),
        (5, "zoë", 805_000, 1, True),
        (7, "lou", 100_000, 0, False),
    ]


@pytest.mark.parametrize("number", [305, "305", 305.0])
def test_a_hand_number_however_it_is_written(number):
    assert read(pot_log() | {"hand_number": number}).number == 305


@pytest.mark.parametrize("number", [305.5, "-305", "", True, "9" * 30])
def test_a_hand_number_that_is_no_count(number):
    assert "hand_number" in read(pot_log() | {"hand_number": number}).reason


@pytest.mark.parametrize("offset", ["+01:00", "+0100", "+01"])
def test_an_offset_however_it_is_written(offset):
    assert read(pot_log() | {"started_at": f"2026-05-01T21:30:00{offset}"}).started_at == 1777667400


def test_events_line_up_with_the_log():
    log = pot_log()
    read_events = read(log).events
    log["events"][3]["type"] = "post"
    assert [events.KIND_NAMES[e.kind] for e in read_events] == [e["type"] for e in log["events"]]
    assert (read_events[1].amount, read_events[1].at) == (1_000, 250_000)
    assert (read_events[6].cards, read_events[6].up) == ((51, UNKNOWN), parse_cards("Td"))
    assert (read_events[10].player, read_events[10].name) == (1, "all_in")


def test_defaults_and_unknown_keys():
    log = ultimate_log() | {"dealer": {"badge": 4}, "button": None}
    for key in ("rulebook", "currency", "stakes", "hand_number", "records"):
        del log[key]
    hand = read(log)
    assert (hand.rulebook, hand.currency, hand.stakes.chip) == ("house", model.CHIPS, 100)
    assert hand.button == hand.number == model.UNSTATED


def test_backers_need_no_seat_and_are_not_dealt_in():
    hand = read(ultimate_log())
    assert [(e.backer, e.backer_name, e.consent) for e in hand.events[1:3]] == [
        (1, "zoë", True),
        (events.NOBODY, "rail", False),
    ]
    assert [seat.dealt_in for seat in hand.seats] == [True, False, False]
    assert (hand.events[3].player, hand.events[5].amount) == (events.HOUSE, -20_000)


def test_a_player_in_two_seats_plays_the_one_that_is_not_sitting_out():
    log = ultimate_log()
    log["seats"].append({"seat": 1, "player": "kit", "stack": "9", "sitting_out": True})
    hand = read(log)
    assert [seat.name for seat in hand.seats] == ["kit", "kit", "zoë", "lou"]
    assert hand.events[0].player == 1


@pytest.mark.parametrize(
    ("literal", "amount"),
    [
        ("0.07", 700),
        ("999999999999.9999", 9_999_999_999_999_999),
        ("1.25E+2", 1_250_000),
        ("5e-3", 50),
        ('"2.500000"', 25_000),
    ],
)
def test_numbers_are_read_exactly(literal, amount):
    text = json.dumps(pot_log()).replace('"carried_in": "3"', f'"carried_in": {literal}')
    assert read(text).carried_in == amount


def test_values_are_plain_and_true_is_never_taken_for_one():
    hand = read(pot_log() | {"carried_in": 1})
    assert {type(hand.site), type(hand.carried_in), type(hand.events[5].cards[0])} == {str, int}
    assert "true is not an amount" in read(pot_log() | {"carried_in": True}).reason


def test_a_clock_with_float_noise_is_read_to_the_microsecond():
    log = pot_log()
    log["events"][1]["at"] = 0.1 + 0.2
    assert read(log).events[1].at == 300_000


@pytest.mark.parametrize("indent", [0, 2, "\t"])
def test_pretty_printed_events_keep_their_lines(indent):
    # The decoy holds the same keys, and brackets inside a string.
    log = {"note": {"events": [{"seats": '[{"\\'}]}} | pot_log()
    text = json.dumps(log, indent=indent)
    hand, lines = read(text, line=100), text.split("\n")
    for event, logged in zip(hand.events, log["events"], strict=True):
        assert lines[event.line - 99].strip() == f'"type": "{logged["type"]}",'
    assert len({event.line for event in hand.events}) == len(hand.events)
    for seat in hand.seats:
        assert lines[seat.line - 99].strip() == f'"seat": {seat.number},'


@pytest.mark.parametrize("log", [pot_log(), ultimate_log()])
def test_a_written_hand_reads_back_the_same(log):
    hand = read(log)
    assert facts(read(dump_hand(hand))) == facts(hand)


def test_the_writer_refuses_what_the_format_cannot_hold():
    hand = read(pot_log())
    hand.events.append(events.Event(events.CASH_OUT, 0, 100, 1))
    with pytest.raises(ValueError, match="a cash-out"):
        dump_hand(hand)


@needs_examples
def test_every_example_is_read_and_written_back():
    lines = [line for path in EXAMPLES.glob("*/*.jsonl") for line in path.read_text().splitlines()]
    assert lines
    for line in lines:
        hand = read(line)
        assert len(hand.events) == len(json.loads(line)["events"])
        assert facts(read(dump_hand(hand))) == facts(hand)
