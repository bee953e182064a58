import random
from datetime import UTC, datetime
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from dashboards import formats, timeline
from dashboards.charts import Column, Line, Series, column_chart, line_chart
from dashboards.charts.scale import TOP, Scale

ERRORS = Series("Errors", "error")


def test_a_scale_holds_its_values_and_zero_on_few_ticks():
    chance = random.Random(1)
    for _ in range(500):
        size = 10 ** chance.uniform(-4, 13)
        values = [chance.uniform(-size, size) for _ in range(chance.randint(0, 3))]
        scale = Scale(values, 320)
        labels = [formats.compact(tick) for tick in scale.ticks]
        assert 0 in scale.ticks and 2 <= len(labels) <= 11
        assert len(set(labels)) == len(labels) or size < 0.01
        assert all(TOP <= scale.y(value) <= scale.bottom for value in values)


def test_columns_are_in_proportion_and_their_text_stays_text():
    columns = [Column("<b>", (2,), "/x?a=1&b=2"), Column("none", (0,)), Column("more", (6,))]
    chart = ElementTree.fromstring(column_chart('"Title"', columns, [ERRORS]))
    small, large = (float(r.get("height")) for r in chart.findall(".//rect[@class='block error']"))
    assert large == pytest.approx(3 * small, abs=0.5)
    assert chart.find(".//a").get("href") == "/x?a=1&b=2"
    assert chart.find(".//a/title").text == "<b>: Errors 2"


@pytest.mark.parametrize("hands", [0, 1])
def test_a_graph_of_one_flat_point_is_drawn(hands):
    chart = line_chart("Flat", [hands], ["Only"], [Line(ERRORS, [0.0], ["0"])])
    assert ElementTree.fromstring(chart).find(".//path[@class='line error']") is not None


def months(*starts):
    rows = [SimpleNamespace(start=datetime(*start, 1, tzinfo=UTC), hands=1) for start in starts]
    return timeline.hands_chart(
        SimpleNamespace(interval="month", by_time=rows), "UTC", lambda span: ""
    )


def test_quiet_months_keep_their_place_but_a_wild_date_adds_no_thousands():
    assert "Jan 2025" in months((2024, 12), (2025, 2))
    assert "2010: Hands audited 2" in months((2010, 1), (2010, 5), (2025, 1))
    assert months((2025, 1), (9999, 12)).count("<title>") == 2


@pytest.mark.parametrize(
    ("amount", "currency", "written"),
    [
        ("1234.5", "USD", "+$1,234.50"),
        ("-0.005", "EUR", "−€0.005"),
        ("999999999999.9999", "chips", "+999,999,999,999.9999"),
        ("20.0000", "tournament", "+20"),
        ("0", "USD", "$0.00"),
    ],
)
def test_money_is_written_exactly(amount, currency, written):
    assert formats.money(amount, currency, sign=True) == written


def test_a_share_is_never_rounded_to_all_or_nothing():
    shares = [formats.percent(part, 100_000) for part in (0, 1, 99_999, 100_000)]
    assert shares == ["0%", "<0.1%", "99.9%", "100%"]
