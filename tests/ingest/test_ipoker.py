"""iPoker XML, on hands written for these tests."""

import pytest

from ingest.money import CENT
from ingest.readers.ipoker.session import amount_of
from tests.ingest.support import assert_same_however_saved, audit, changed, errors, fuzz, read

HAND = """\
<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
<general>
<mode>real</mode><gametype>Holdem NL €0.10/€0.20</gametype><tablename>Pier, 5</tablename>
<currency>USD</currency><nickname>b&amp;o</nickname>
</general>
<game gamecode="901">
<general><startdate>01-07-2024 10:00:00</startdate><players>
<player seat="1" name="ana" chips="€20" dealer="0" win="€0" bet="€0.10"/>
<player seat="2" name="" chips="€0" dealer="0" win="€0" bet="€0"/>
<player seat="3" name="b&amp;o" chips="€20" dealer="0" win="€2.25" bet="€1.60"/>
<player seat="5" name="cy" chips="€20" dealer="1" win="€0" bet="€0.60"/>
<player seat="6" name="dee" chips="€20" dealer="0" win="€0" bet="€0"/>
</players></general>
<round no="0">
<action no="1" player="ana" type="1" sum="€0.10"/>
<action no="2" player="b&amp;o" type="2" sum="€0.20"/>
</round>
<round no="1">
<cards type="Pocket" player="ana">X X</cards><action no="4" player="ana" type="0" sum="€0"/>
<cards type="Pocket" player="b&amp;o">H10 SA</cards>
<action no="5" player="b&amp;o" type="3" sum="€0.40"/>
<cards type="Pocket" player="cy">X X</cards><action no="3" player="cy" type="23" sum="€0.60"/>
</round>
<round no="2">
<cards type="Flop" player="">D2 C7 S9</cards>
<action no="6" player="b&amp;o" type="5" sum="€1"/>
<action no="7" player="cy" type="0" sum="€0"/>
</round>
</game>
</session>
"""


def test_a_hand_whose_actions_are_grouped_by_player():
    outcome = audit(HAND)
    assert (outcome.verdict, outcome.hand_id, outcome.rake) == ("clean", "901", 5 * CENT)
    assert outcome.net == {"ana": -10 * CENT, "b&o": 65 * CENT, "cy": -60 * CENT}
    hand = outcome.hand
    assert (hand.currency, hand.hero, hand.started_at) == ("EUR", 1, 1719828000)


def test_winnings_that_leave_the_uncalled_bet_out():
    assert audit(HAND.replace("€2.25", "€1.25")).net == audit(HAND).net


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ('sum="€0.40"', 'sum="€0.50"', "call-wrong-amount"),
        ('type="2" sum="€0.20"', 'type="2" sum="€0.15"', "blind-wrong"),
        ("D2 C7", "D2 SA", "duplicate-card"),
        ("€2.25", "€2.35", "pot-mismatch"),
    ],
)
def test_a_fault_is_found_on_its_line(old, new, rule):
    text, line = changed(HAND, old, new)
    assert errors(audit(text))[0][::2] == (rule, line)


def test_a_total_that_the_actions_belie_is_not_passed():
    outcome = audit(HAND.replace('bet="€0.60"', 'bet="€0.70"'))
    assert outcome.verdict == "unreadable" and "cy is said to have bet 0.70" in outcome.reason


def test_an_unclosed_game_is_read_only_if_it_is_played_out():
    assert audit(HAND[: HAND.index("</game>")]).verdict == "clean"
    assert audit(HAND[: HAND.index('<round no="2">')]).verdict == "truncated"
    assert audit(HAND[: HAND.index('type="5"')]).verdict == "truncated"


@pytest.mark.parametrize(
    "new",
    ['<action no="7" player="cy" type="99" sum="€3"/>', '<action no="7" player="cy type="0"/>'],
)
def test_an_action_that_is_not_understood_is_quoted(new):
    outcome = audit(changed(HAND, '<action no="7" player="cy" type="0" sum="€0"/>', new)[0])
    assert outcome.verdict == "unreadable" and '<action no="7"' in outcome.reason


def test_entities_and_external_references_stay_as_they_are_written(tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_text("expanded")
    doctype = f'<!DOCTYPE session [<!ENTITY a SYSTEM "{outside.as_uri()}"><!ENTITY b "&a;&a;">]>\n'
    text = HAND.replace("<session", doctype + "<session").replace('"ana"', '"&a;"')
    hand = read(text.replace("Pier", "&b;"))
    assert (hand.seats[0].name, hand.table) == ("&a;", "&b;, 5")


def test_an_all_in_before_the_deal_is_the_blind_that_was_due():
    text = HAND.replace('type="1"', 'type="7"').replace('"ana" chips="€20"', '"ana" chips="€0.10"')
    hand = read(text)
    assert [event.kind for event in hand.events[:2]] == [e.kind for e in read(HAND).events[:2]]


@pytest.mark.parametrize(
    "text", ["€1,250", "1 250,00€", "1.250 zł", "RSD1250", "1,250kr", "1250 лв."]
)
def test_amounts_in_any_locale(text):
    assert amount_of(text) == 125_000 * CENT


def test_saved_another_way():
    assert_same_however_saved(HAND)


def test_fuzz():
    fuzz([HAND], 600)
