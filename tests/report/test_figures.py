import random
from datetime import datetime
from itertools import pairwise

import pytest

from tests.report.support import at, report_on
from tests.warehouse.support import hand, rows, run, write

WEEK = {"first": "2025-03-10", "last": "2025-03-16"}


@pytest.fixture(scope="module")
def week(fortnight):
    return report_on(fortnight, **WEEK)


def test_findings_are_set_against_the_period_before(week):
    assert (week.totals.hands, week.totals.hands_before) == (201, 2)
    counts = {row.name: (row.errors, row.errors_before, row.dismissed) for row in week.by_rule.rows}
    assert counts == {"wrong-winner": (3, 1, 1), "bring-in-wrong-player": (1, 0, 0)}
    for part in (week.by_game.rows, week.by_table.rows, week.timeline.slots):
        assert sum(row.hands for row in part) == 201
        assert sum(row.errors for row in part) == 4
    assert [slot.errors for slot in week.timeline.slots] == [0, 1, 1, 1, 0, 0, 1]


def test_money_is_kept_by_currency_and_respects_triage(week):
    money = {
        row.currency: (row.at_stake, row.confirmed, row.dismissed, row.at_stake_before, row.rake)
        for row in week.purses
    }
    assert (money["USD"], money["EUR"]) == ((4, 4, 4, 4, 1), (4, 0, 0, 0, 0))
    assert {(r.player, r.currency, r.balance, r.confirmed) for r in week.accounts.balances} == {
        ("bo", "USD", 4, 4), ("ana", "USD", -4, 0), ("bo", "EUR", 4, 0), ("ana", "EUR", -4, 0),
    }  # fmt: skip
    assert [found.hand_id for found in week.largest.rows] == ["euros", "dollars", "odd"]


def test_what_could_hide_a_fault(week):
    spots = week.blind_spots
    assert [(gap.low, gap.high) for gap in spots.missing.rows] == [(128, 130), (150, 150)]
    assert [table.table_name for table in spots.silent.rows] == ["gone"]
    assert [(row.table_name, row.voided) for row in spots.voids.rows] == [("two", 1)]
    assert {(row.rule, row.severity) for row in spots.softened.rows} == {
        ("short-buy", "off"),
        ("burn-missing", "warning"),
    }
    assert [(row.named_rulebook, row.hands) for row in spots.chosen.rows] == [("standard", 1)]
    assert [(row.decided_by, row.errors) for row in spots.dismissals.rows] == [("floor", 1)]


def test_another_days_gap_and_a_sites_own_rulebook_are_not_raised(fortnight):
    assert not report_on(fortnight, first="2025-03-10", last="2025-03-13").blind_spots.missing
    assert report_on(fortnight).blind_spots.chosen.total == 1  # not the PHH hand


@pytest.mark.parametrize(
    ("calendar", "errors"),
    [
        ({}, 1),
        ({"day_ends": "4"}, 2),
        ({"timezone": "Asia/Kolkata", "day_ends": "6"}, 2),  # ends at 00:30 UTC
        ({"timezone": "Asia/Kathmandu", "day_ends": "6"}, 1),  # and this at 00:15
    ],
)
def test_the_small_hours_belong_to_the_gaming_day(fortnight, calendar, errors):
    day = report_on(fortnight, first="2025-03-16", last="2025-03-16", **calendar)
    assert day.totals.errors == sum(slot.errors for slot in day.timeline.slots) == errors


def test_hands_with_no_time_are_accounted_for(fortnight, week):
    left_out = week.elsewhere
    assert (left_out.undated_hands, left_out.undated_errors, left_out.undated_set_aside) == (
        1,
        1,
        1,
    )
    assert left_out.open_errors == 3
    taken_in = report_on(fortnight, **WEEK, undated=True)
    assert (taken_in.coverage.seen, taken_in.coverage.undated) == (week.coverage.seen + 2, 1)
    assert taken_in.totals.hands_before == week.totals.hands_before
    everything = report_on(fortnight)
    assert [(everything.coverage.seen,)] == rows(fortnight, "SELECT hands_seen FROM runs")
    assert everything.selection.before is None


def test_filters_narrow_hands_or_findings(fortnight):
    euros = report_on(fortnight, currency="EUR")
    assert (euros.totals.hands, euros.totals.errors, euros.blind_spots.missing.total) == (1, 1, 0)
    confirmed = report_on(fortnight, **WEEK, status="confirmed", touching="bo")
    assert (confirmed.totals.hands, confirmed.totals.errors) == (201, 1)


def test_missing_ranges_agree_with_a_plain_count(database, tmp_path):
    dice = random.Random(11)
    numbers = {0, 63, *range(128, 256), *range(320, 384), 2**40, *dice.sample(range(384, 440), 45)}
    logs = [hand(n, hand_number=n, started_at=at(1)) for n in numbers]
    logs.append(hand("again", hand_number=63, started_at=at(1)))
    dice.shuffle(logs)
    run(database, write(tmp_path / "a.jsonl", *logs))
    gaps = {(a + 1, b - 1) for a, b in pairwise(sorted(numbers)) if b > a + 1}
    report = report_on(database)
    assert {(gap.low, gap.high) for gap in report.blind_spots.missing.rows} == gaps
    assert report.blind_spots.missing.rows[0].all_hands == 2**40 + 1 - len(numbers)
    assert report.latest_hand == datetime(2025, 3, 1, 12)
