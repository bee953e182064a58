from datetime import datetime

import pytest

from ingest.cards import cards_text
from ingest.events import BIG_BLIND, KIND_NAMES, SMALL_BLIND
from ingest.identity import play_digest, play_id
from ingest.money import money_text
from ingest.readers.shared.amounts import currency_in, parse_amount, parse_local_amount
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import card_list
from ingest.readers.shared.clock import find_time
from tests.ingest.stars_hands import DRAW, HOLDEM, STUD
from tests.ingest.support import read


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("$1,234.50", "1234.50"), ("15\xa0788,50 $", "15788.50"), ("0,05€", "0.05"),
        ("1.234,56 EUR", "1234.56"), ("1,500", "1500"), ("0,125", "0.125"), ("1.500", "1.50"),
        ("1.234.567", "1234567"), ("₹1,00,000", "100000"), ("1'250.5", "1250.50"),
        ("12 kr", "12"), ("6,000 chips", "6000"), ("$.25", "0.25"), ("5000000000", "5000000000"),
    ],
)  # fmt: skip
def test_amounts_in_any_locale(text, amount):
    assert money_text(parse_amount(text)) == amount


def test_a_known_decimal_comma_settles_the_ambiguous_form():
    assert money_text(parse_local_amount("1.500", True)) == "1500"


@pytest.mark.parametrize(
    "text", ["", "$", "-5", "1,2,3", "1 2", "5.", "1e9", "²", "0.00001", "1$2"]
)
def test_what_is_no_amount(text):
    with pytest.raises(ValueError):
        parse_amount(text)


def test_a_currency_code_outranks_a_sign():
    assert [currency_in(text) for text in ("$1/$2 CAD", "$1/$2", "1€/2€", "1/2")] == [
        "CAD", "USD", "EUR", "",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "utc"),
    [
        ("2021/01/04 12:00:05 ET", "2021-01-04 17:00:05"),
        ("2021/07/04 2:00:05 ET", "2021-07-04 06:00:05"),
        ("2006/03/20 - 12:00:00 (ET)", "2006-03-20 17:00:00"),
        ("2021-03-20 12:00:00 CET", "2021-03-20 11:00:00"),
        ("2021-07-20 12:00:00 CET", "2021-07-20 10:00:00"),
        ("2019/2/6 8:07:2", "2019-02-06 08:07:02"),
    ],
)
def test_times_follow_daylight_saving(text, utc):
    assert find_time(text) == datetime.fromisoformat(utc + "Z").timestamp()


def test_an_impossible_time_or_unknown_zone_is_left_unstated():
    assert find_time("2021/02/30 12:00:00 ET") is None
    assert find_time("2021/02/03 12:00:00 QQQ") is None


def test_card_lists():
    assert cards_text(card_list(" Ah, 10d X 2s10c ")) == "Ah Td ?? 2s Tc"


@pytest.mark.parametrize(
    ("posts", "kinds"),
    [
        ("s2 b3 b5 s6", "small_blind big_blind post dead_blind"),
        ("b5 s2 b3", "post small_blind big_blind"),
        ("s6 s2 b3", "dead_blind small_blind big_blind"),
        ("b2 s5", "big_blind dead_blind"),
        ("b3 s2", "big_blind small_blind"),
        ("s4 b3", "small_blind big_blind"),
    ],
)
def test_the_hands_own_blinds_are_told_by_seat(posts, kinds):
    builder = HandBuilder("site", 1)
    builder.hand.button = 1
    for number in (4, 5, 6, 1, 2, 3):
        builder.seat(number, str(number), 100)
    for size, name in posts.split():
        builder.line += 1
        builder.pay(SMALL_BLIND if size == "s" else BIG_BLIND, builder.player(name), 1)
    builder.street("preflop")
    assert [KIND_NAMES[event.kind] for event in builder.hand.events[:-1]] == kinds.split()


def test_the_digest_is_the_same_from_another_seat():
    views = [
        (HOLDEM, HOLDEM.replace("to ana [Ah Kh]", 'to cy [Qc Qd]\nbo said, "hi"')),
        (STUD, STUD.replace("Ah Kh ", "").replace("[3d]", "[5c 5d 3d]")),
        (DRAW, DRAW.replace(" [5s 2d]", "").replace("Dealt to ana [Ah Ad 9c] [Js 4h]\n", "")),
    ]
    for mine, his in views:
        assert play_digest(read(mine)) == play_digest(read(his))
        assert play_id(read(mine)) != play_id(read(his))


def test_the_digest_follows_play_and_money():
    edits = [
        ("", ""), ("$80.50", "$80.51"), ("bets $4", "bets $5"), ("9h", "9d"), ("Qc", "Qs"),
        ("ana collected", "cy collected"), ("ana: checks", "ana: folds"), ("$1.50", "$1.40"),
    ]  # fmt: skip
    assert len({play_digest(read(HOLDEM.replace(*edit))) for edit in edits}) == len(edits)
