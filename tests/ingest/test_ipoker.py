"""iPoker XML, on hands written for these tests."""

import pytest

from ingest.money import CENT
from ingest.readers.ipoker.session import amount_of
from tests.ingest.support import (
    assert_same_however_saved,
    audit,
    changed,
    errors,
    fuzz,
    inferred,
    read,
)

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


def from_client(version, text=HAND):
    return text.replace("<mode>", f"<client_version>{version}</client_version><mode>")


def test_only_a_newer_client_leaves_the_uncalled_bet_out_of_the_winnings():
    cut = HAND.replace("€2.25", "€1.25")
    assert (audit(cut).net["b&o"], audit(cut).rake) == (-35 * CENT, 105 * CENT)
    recent, between = audit(from_client("23.5", cut)), audit(from_client("19.1", cut))
    assert recent.net == between.net == audit(HAND).net
    assert (inferred(recent), inferred(between)) == ([], ["uncalled-bet-from-awards"])


def test_winnings_cut_by_the_uncalled_bet_are_missing_from_a_tournament_pot():
    text = HAND.replace("<mode>", "<tournamentcode>8</tournamentcode><mode>")
    assert audit(text.replace("€2.25", "€2.30")).verdict == "clean"
    assert errors(audit(text.replace("€2.25", "€1.30")))[0][0] == "pot-mismatch"


def test_a_small_blind_out_of_position_is_live():
    post = '<action no="3" player="cy" type="1" sum="€0.10"/>'
    outcome = audit(HAND.replace("</round>", f"{post}</round>", 1))
    assert (outcome.verdict, outcome.net) == ("clean", audit(HAND).net)


RUN_TWICE = (
    from_client("23.5", HAND[: HAND.index("<player seat")])
    + """\
<player seat="1" name="ana" chips="€9" dealer="1" win="€8.50" board1win="€8.50" board2win="€0"/>
<player seat="3" name="cy" chips="€9" dealer="0" win="€8.50" board1win="€0" board2win="€8.50"/>
</players></general>
<round no="0">
<action no="1" player="ana" type="1" sum="€0.10"/><action no="2" player="cy" type="2" sum="€0.20"/>
</round>
<round no="1">
<cards type="Pocket" player="ana">SQ DQ</cards><action no="3" player="ana" type="23" sum="€9"/>
<cards type="Pocket" player="cy">H5 D5</cards><action no="4" player="cy" type="3" sum="€8.80"/>
</round>
<round no="2"><cards type="Flop">D2 C7 S9</cards></round>
<round no="3"><cards board="board1">CK</cards><cards board="board2">C5</cards></round>
<round no="4"><cards board="board1">H3</cards><cards board="board2">HJ</cards></round>
</game>
"""
)


def test_a_board_run_twice():
    assert audit(RUN_TWICE).verdict == "clean"
    assert inferred(audit(RUN_TWICE)) == ["shown-from-deal"]
    assert errors(audit(RUN_TWICE.replace(">C5<", ">C4<")))[0][0] == "wrong-winner"
    assert errors(audit(RUN_TWICE.replace(">HJ<", ">H3<")))[0][0] == "duplicate-card"
    assert "each board" in audit(RUN_TWICE.replace('2win="€8.50"', '2win="€8"')).reason


@pytest.mark.parametrize("hidden", ["X X", "X X X X", "X X X X X"])
@pytest.mark.parametrize("header", ["Omaha PL", "Holdem PL", "PL"])
def test_five_card_omaha_under_a_header_that_does_not_say_so(hidden, header):
    text = HAND.replace("Holdem NL", header).replace("X X", hidden)
    outcome = audit(text.replace("H10 SA", "H10 SA DK C4 H4"))
    assert (outcome.verdict, outcome.game) == ("clean", "5-card-omaha")
    assert inferred(outcome) == ["game-from-cards"]
    assert errors(audit(text.replace("H10 SA", "H10 SA DK")))[0][0] == "deal-wrong-count"


@pytest.mark.parametrize("amount", ["", "DP", "lots"])
def test_an_amount_that_is_not_understood_is_not_nothing(amount):
    assert (
        audit(HAND.replace('type="5" sum="€1"', f'type="5" sum="{amount}"')).verdict == "unreadable"
    )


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
