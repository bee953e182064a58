"""One site has one name, and one hand's copies in two formats tell the same play."""

import pytest

from ingest.identity import same_play
from ingest.sites import site_name
from tests.ingest.support import read
from tests.ingest.test_ohh import ohh

TEXT = """\
PokerStars Hand #77: Hold'em No Limit (€1/€2 EUR) - 2024/07/01 06:00:00 ET
Table 'Vega' 6-max Seat #6 is the button
Seat 2: ana (€100 in chips)
Seat 4: bo (€100 in chips)
Seat 6: cy (€100 in chips)
ana: posts small blind €1
bo: posts big blind €2
*** HOLE CARDS ***
cy: raises €4 to €6
ana: folds
bo: folds
Uncalled bet (€4) returned to cy
cy collected €5 from pot
*** SUMMARY ***
Total pot €5 | Rake €0
"""


def copy_in_ohh(raised=6, site_name="Poker Stars", **changes):
    play = f"ana Post_SB 1; bo Post_BB 2; cy Raise {raised}; ana Fold; bo Fold"
    return read(ohh([("Preflop", "", play)], {"cy": 5}, site_name=site_name, **changes))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("PokerStars.es", "pokerstars"),
        ("Full Tilt Poker", "fulltilt"),
        ("America's Cardroom", "winning"),
        ("iPoker Network", "ipoker"),
        ("Pacific Poker", "888"),
        ("Stars Casino", "Stars Casino"),
    ],
)
def test_a_known_site_has_one_name_and_any_other_keeps_its_own(written, name):
    assert site_name(written) == site_name(name) == name


def test_an_unknown_skin_goes_by_its_network():
    hand = copy_in_ohh(site_name="Example Bet", network_name="iPoker Network")
    assert (hand.site, hand.written_site) == ("ipoker", "Example Bet")


def test_copies_in_two_formats_are_one_hand():
    text, copy = read(TEXT), copy_in_ohh()
    assert (text.site, text.hand_id) == (copy.site, copy.hand_id)
    assert same_play(text, copy)
    assert not same_play(text, copy_in_ohh(raised=7))
