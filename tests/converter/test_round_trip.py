"""What is written reads back the same, and what is not is refused by name."""

import pytest

from converter.formats import FORMATS
from tests.converter.support import (
    audited,
    converted,
    inferred,
    payoffs_beyond_ours,
    story,
    written,
)
from tests.hands import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, table_log
from tests.ingest.stars_hands import DRAW, HOLDEM, STUD
from tests.ingest.test_pacific import HAND as PACIFIC
from tests.ingest.test_phh import HOLDEM as PHH
from tests.warehouse.support import DEAL

each_format = pytest.mark.parametrize("to", FORMATS)
BLINDS = "bo small_blind 1; cy big_blind 2;"
CARDS = "preflop; bo gets As Kd; cy gets Ah Kc; ana gets 7c 2d;"
BOARD = "flop; board 2c 7d Jh; {0} turn; board 9s; {0} river; board 3c; {0} showdown;"
SPREAD = NO_LIMIT | {"limit": "spread", "min_bet": 2, "max_bet": 10}
STACKS = {"ana": 100, "bo": 100, "cy": 100}


def holdem(play, **keys):
    keys = {"game": "holdem", "button": 1, "stacks": STACKS, "records": []} | keys
    return table_log(play, **keys)


WALK = BLINDS + CARDS + "ana fold; bo fold; cy wins"
UNBURNT = BLINDS + CARDS + "ana fold; bo call 1; cy check; flop; board 2c 7d Jh; bo fold; cy wins"
UNRAKED = {
    "walk": holdem(WALK),
    "antes": holdem("antes;" + WALK, stakes=NO_LIMIT | {"ante": 1}),
    "straddle": holdem(BLINDS + "ana straddle 4;" + CARDS + "bo fold; cy fold; ana wins"),
    "dead blinds": holdem("ana dead_blind 1; bo dead_blind 1;" + WALK),
    "side pot": holdem(
        BLINDS + CARDS + "ana raise 20; bo raise 99; cy call 98;" + BOARD.format("")
        + "ana show 7c 2d; bo show As Kd; cy show Ah Kc; ana award 60; bo award 80; cy award 80",
        stacks=STACKS | {"ana": 20},
    ),
    "raise that nobody can call": holdem(
        BLINDS + CARDS + "ana raise 20; bo fold; cy raise 98; cy return 80;" + BOARD.format("")
        + "ana show 7c 2d; cy show Ah Kc; ana award 41",
        stacks=STACKS | {"ana": 20},
    ),
    "odd chip": holdem(
        "antes;" + BLINDS + CARDS + "ana fold; bo call 1; cy check;"
        + BOARD.format("bo check; cy check;")
        + "bo show As Kd; cy show Ah Kc; bo award 4; cy award 3",
        stakes=NO_LIMIT | {"ante": 1, "chip": 1},
    ),
    "uneven fixed bets": holdem(
        BLINDS + CARDS + "ana fold; bo call 1; cy check; flop; board 2c 7d Jh; bo check; cy check;"
        "turn; board 9s; bo bet 5; cy fold; bo wins",
        stakes=FIXED_LIMIT | {"big_bet": 5},
    ),
    "buy-in": holdem("ana buy_in 100;" + WALK, stacks=STACKS | {"ana": 0}),
    "stud": STUD,
    "full bring-in": table_log(DEAL + "ana bring_in 10; bo raise 20; ana fold; bo wins"),
}  # fmt: skip


@each_format
@pytest.mark.parametrize("name", [*UNRAKED, "raked", "rake not printed"])
def test_a_legal_hand_reads_back_the_same(name, to):
    hand = (UNRAKED | {"raked": HOLDEM, "rake not printed": PACIFIC})[name]
    first, again = audited(hand), audited(written(hand, to))
    assert story(again) == story(first) == ("clean", [], first.net)
    assert (again.site, again.hand_id) == (first.site, first.hand_id)
    assert again.hand.started_at == first.hand.started_at


@pytest.mark.parametrize("name", UNRAKED)
def test_pokerkit_gets_our_payoffs(name):
    assert payoffs_beyond_ours(written(UNRAKED[name], "phh"), audited(UNRAKED[name])) == {}


def test_pokerkit_leaves_the_rake_with_the_winner():
    text = written(HOLDEM, "phh")
    assert payoffs_beyond_ours(text, audited(HOLDEM)) == {"ana": 1.5}
    assert "finishing_stacks = [80.00, 1183.00, 116.00]\nwinnings = [0.00, 0.00, 33.00]" in text


@each_format
def test_a_wrong_payout_stays_a_finding(to):
    hand = HOLDEM.replace("Qc Qd", "Ac Ad").replace("of Queens", "of Aces")
    assert story(audited(written(hand, to))) == story(audited(hand))
    assert story(audited(hand))[1] == ["wrong-winner"]


@pytest.mark.parametrize("to", ["ohh", "pokerstars", "table-log"])
def test_stakes_that_the_format_lacks_still_convict(to):
    hand = table_log(DEAL + "ana bring_in 4; bo fold; ana wins")
    assert story(audited(written(hand, to)))[1] == ["bring-in-wrong-amount"]


@pytest.mark.parametrize(
    ("hand", "to", "what"),
    [
        (DRAW.replace("Triple Draw 2-7 Lowball", "5 Card Draw"), "phh", "Five-card draw"),
        (holdem(WALK, stakes=POT_LIMIT), "phh", "Hold'em with pot limit"),
        (STUD.replace("7 Card Stud", "Razz"), "ohh", "Razz"),
        (holdem(WALK, stakes=SPREAD), "pokerstars", "Hold'em with spread limit"),
        (table_log(DEAL + "cancel"), "ohh", "a cancelled hand"),
        (holdem(WALK.replace("ana fold; bo fold", "bo fold; ana fold")), "phh", "a turn that"),
        (holdem(UNBURNT, records=["burns"]), "ohh", "its fault, burn-missing"),
        (PHH.partition("finishing_stacks")[0], "table-log", "a hand whose payout is not recorded"),
        (PACIFIC.replace(" 02 03 2019 18:00:00", ""), "pokerstars", "a hand with no time"),
    ],
)  # fmt: skip
def test_what_a_format_cannot_hold_is_named(hand, to, what):
    result = converted(hand, to)
    assert not result.text
    assert result.reason.startswith(f"{FORMATS[to].title} cannot hold {what}")


@pytest.mark.parametrize("to", ["table-log", "pokerstars"])
def test_what_had_to_be_worked_out_reads_back_as_inferred(to):
    again = audited(written(PACIFIC, to))
    assert {"rake-from-awards", "return-from-bets"} <= inferred(again)
    for onward in FORMATS:
        assert inferred(again) <= inferred(audited(written(written(PACIFIC, to), onward)))
    assert not {"rake-from-awards", "return-from-bets"} & inferred(audited(written(HOLDEM, to)))


def test_what_a_format_lets_go_unsaid_is_not_made_up():
    assert '"rake"' not in written(PACIFIC, "ohh")
    text = written(PHH.partition("finishing_stacks")[0], "phh")
    assert "finishing_stacks" not in text
    assert "winnings" not in text


@each_format
def test_a_sites_custom_goes_with_its_hand(to):
    """At 888 the small blind stays on the button when a third player joins."""
    head = PACIFIC.partition("di posts")[0].replace("Seat 6: di ( $900 )\n", "")
    head = head.replace("Seat 1 is", "Seat 2 is").replace("players : 4", "players : 3")
    play = "** Dealing down cards **\nann folds\nbo folds\n** Summary **\ncy collected [ $15 ]\n"
    assert audited(written(head + play, to)).verdict == "clean"
