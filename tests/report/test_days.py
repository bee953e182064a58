import random
from datetime import date, datetime, time, timedelta

import pytest

from warehouse.days import DAY, Calendar, parse_clock, parse_zone
from warehouse.report.spans import period_before

NEW_YORK = Calendar("America/New_York", time(6))


@pytest.mark.parametrize(
    ("day", "hours"), [(date(2025, 3, 7), 24), (date(2025, 3, 8), 23), (date(2025, 11, 1), 25)]
)
def test_a_gaming_day_follows_the_clocks(day, hours):
    assert NEW_YORK.start_of(day + DAY) - NEW_YORK.start_of(day) == timedelta(hours=hours)
    assert NEW_YORK.local(NEW_YORK.start_of(day)).hour == 6


def test_a_day_that_ends_in_the_evening_has_that_evenings_date():
    assert Calendar("UTC", time(22)).start_of(date(2025, 3, 8)) == datetime(2025, 3, 7, 22)


def test_every_moment_is_in_exactly_its_own_day():
    dice = random.Random(4)
    changes = {
        "America/New_York": [datetime(2025, 3, 9, 7), datetime(2025, 11, 2, 6)],
        "Australia/Lord_Howe": [datetime(2025, 4, 5, 15), datetime(2025, 10, 4, 15, 30)],
        "America/Santiago": [datetime(2025, 4, 6, 3), datetime(2025, 9, 7, 4)],
    }
    for _ in range(3000):
        zone = dice.choice(list(changes))
        calendar = Calendar(zone, time(dice.choice([0, 1, 2, 3, 23]), dice.choice([0, 30])))
        moment = dice.choice(changes[zone]) + timedelta(minutes=dice.randint(-150, 150))
        day = calendar.day_of(moment)
        assert calendar.start_of(day) <= moment < calendar.start_of(day + DAY)


@pytest.mark.parametrize(
    ("first", "end", "earlier"),
    [
        ("2025-03-01", "2025-04-01", "2025-02-01"),
        ("2025-01-01", "2025-04-01", "2024-10-01"),
        ("2025-03-10", "2025-03-17", "2025-03-03"),
    ],
)
def test_the_period_before_is_whole_months_or_gaming_days(first, end, earlier):
    since, until, start = (NEW_YORK.start_of(date.fromisoformat(d)) for d in (first, end, earlier))
    assert period_before(NEW_YORK, since, until)[:2] == (start, since)


def test_zones_and_hours_are_read_kindly():
    assert parse_zone("europe/london") == "Europe/London"
    assert [parse_clock(text) for text in ("6", "05:30", "24")] == [time(6), time(5, 30), time()]
    with pytest.raises(ValueError, match="did you mean Europe/Malta"):
        parse_zone("Malta")
    with pytest.raises(ValueError, match="not an hour"):
        parse_clock("24:30")
