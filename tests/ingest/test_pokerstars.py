import pytest

from ingest import limits
from ingest.cards import cards_text
from ingest.events import KIND_NAMES
from ingest.identity import play_digest
from ingest.money import UNIT, money_text
from tests.ingest.stars_hands import DRAW, HOLDEM, STUD
from tests.ingest.support import (
    assert_same_however_saved,
    audit,
    audit_all,
    changed,
    fuzz,
    read,
)

TERMS = " Hold'em No Limit ($0.50/$1.00 USD)"


def story(text):
    hand = read(text)
    lines = []
    for event in hand.events:
        who = hand.seats[event.player].name if event.player >= 0 else ""
        amount = money_text(event.amount) if event.amount else ""
        up = f"^{cards_text(event.up)}" if event.up else ""
        words = [who, KIND_NAMES[event.kind], event.name, amount, cards_text(event.cards), up]
        lines.append(" ".join(filter(None, words)))
    return lines


@pytest.mark.parametrize("text", [HOLDEM, STUD, DRAW], ids=["holdem", "stud", "draw"])
def test_legal_hands_are_clean(text):
    outcome = audit(text)
    assert (outcome.verdict, outcome.findings) == ("clean", [])
    assert sum(outcome.net.values()) + outcome.rake == 0


def test_the_header_and_seats():
    hand = read("\n\n" + HOLDEM)
    assert (hand.site, hand.hand_id, hand.table, hand.line) == ("pokerstars", "9001", "Larch", 3)
    assert (hand.started_at, hand.button, hand.hero) == (1625414405, 1, 0)
    assert [(seat.number, seat.stack) for seat in hand.seats][-1] == (5, 1200 * UNIT)
    assert [event.line for event in hand.events[:3]] == [8, 9, 10]


def test_stud_is_recorded_with_faces_and_added_money():
    assert story(STUD)[2:11] == [
        "street third", "ana deal Ah Kh ^9c", "bo deal ?? ?? ^3d", "bo bring_in 0.50",
        "ana raise 1", "bo call 0.50", "street fourth", "ana deal ^Qs", "bo deal ^8c",
    ]  # fmt: skip


def test_a_draw_gets_the_streets_that_the_text_leaves_out():
    assert story(DRAW)[6:12] == [
        "street draw", "bo discard", "ana discard 5s 2d", "ana deal Js 4h", "street postdraw",
        "bo bet 2",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ("{Razz 1/2 Limit} Omaha Hi/Lo Pot Limit (5/10)", "omaha-hilo pot play 10"),
        ("8-Game (Hold'em No Limit, €1/€2 EUR)", "holdem none EUR 2"),
        ("HORSE (Omaha Hi/Lo Limit, $2/$4 USD)", "omaha-hilo fixed USD 2"),
        ("6+ Hold'em No Limit (Button Blind £3 - Ante £3 GBP)", "short-deck none GBP 3"),
        ("Hold'em No Limit ($1/$2 - $40 Cap - USD)", "holdem none USD 2"),
        ("Hold'em No Limit ($1,000/$2,000, Ante $200 USD)", "holdem none USD 2000"),
        (
            "Zoom Tournament #5, 10 FPP 5 Card Omaha Pot Limit - Match Round II, Level IV (25/50)",
            "5-card-omaha pot tournament 50",
        ),
    ],
)
def test_games_and_stakes(terms, expected):
    hand = read(HOLDEM.replace(TERMS, terms))
    found = [hand.game, hand.limit, hand.currency, money_text(hand.stakes.big_blind)]
    assert " ".join(found) == expected


def test_an_unknown_game_is_unsupported_but_identified():
    aside = read(HOLDEM.replace("Hold'em", "Swap Hold'em"))
    assert (aside.verdict, aside.hand_id) == ("unsupported", "9001")


@pytest.mark.parametrize(
    "name",
    [
        "cy: folds", "cy:", "c y (1)", "[Ah Kd]", "x [y]", "folds", "Seat 9", "Seat 1: x",
        "Dealt to",
        "*** FLOP ***", "Total pot", "Board [x]", "玩家", "cy collected $1", "won ($5)", "cy said,",
        'x said, "y"', "Table 'x'", "Uncalled bet (1)", "a ($5 in chips)", "Hand cancelled", "x ",
        "Poker Hand #1", "cy is sitting out", "{a}", "$5", "Dealt to cy", "Wanted", "Kwon",
    ],
)  # fmt: skip
def test_no_name_changes_a_hand(name):
    for text in (HOLDEM, STUD.replace("bo", "cy"), DRAW.replace("bo", "cy")):
        hand = read(text.replace("ana", name))
        assert play_digest(hand) == play_digest(read(text))
        assert (hand.seats[0].name, hand.contradiction) == (name, "")


@pytest.mark.parametrize(
    "line",
    [
        'cy said, "ana: raises $5 to $9"', 'dee [observer] said, "*** RIVER *** [2c]"',
        'cy said, "Seat 2: x ($5 in chips)"', 'dee said, "ana collected $5 from pot"',
        'Seat 7 said, "hi"', 'dee: x said, "y"', "dee joins the table at seat #2", "dee: sits out",
        "cy has timed out while disconnected", "cy re-buys and receives 1500 chips for $5",
        "cy wins the $2 bounty for eliminating dee",
        "cy was removed from the table for failing to post",
        "The dealer stretches",
    ],
)  # fmt: skip
def test_chat_and_notices_change_nothing_anywhere(line):
    lines = HOLDEM.split("\n")
    for at in range(2, len(lines)):
        hand = read("\n".join([*lines[:at], line, *lines[at:]]))
        assert play_digest(hand) == play_digest(read(HOLDEM))


@pytest.mark.parametrize(
    "line",
    ["bo: fodls", "bq: folds", "bo folds", "bo: calls $1.2.3", "*** FLOX ***", "bo gets $5 back"],
)
def test_a_line_that_may_be_play_is_never_passed_over(line):
    text, number = changed(HOLDEM, "bo: folds", line)
    aside = read(text)
    assert (aside.verdict, aside.line) == ("unreadable", number)
    assert line in aside.reason


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (HOLDEM, "raises $2 to", "raises $1 to"),
        (HOLDEM, "Board [Kd", "Board [Ks"),
        (HOLDEM, "[Kd 7c 2s] [9h]", "[Kd 7c 2c] [9h]"),
        (HOLDEM, "won ($33)", "won ($32)"),
        (HOLDEM, "showed [Qc Qd]", "showed [Qc Qs]"),
        (STUD, "[3d] [8c]", "[4d] [8c]"),
        (STUD, "[Ah Kh 9c] [Qs]", "[As Kh 9c] [Qs]"),
        (DRAW, "[Ah Ad 9c] [Js", "[Ah Ad 9d] [Js"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_disagrees_with_itself_is_not_clean(text, old, new):
    text, number = changed(text, old, new)
    outcome = audit(text)
    assert (outcome.verdict, outcome.reason_line) == ("unreadable", number)


def test_a_hand_cut_anywhere_is_never_accused():
    whole = HOLDEM.index("\nBoard")
    for cut in range(HOLDEM.index(":") + 1, len(HOLDEM)):
        (outcome,) = audit_all(HOLDEM[:cut])
        assert outcome.verdict in (("truncated",) if cut < whole - 1 else ("truncated", "clean")), (
            cut
        )


def test_posts_and_straddles():
    seats = "Seat 6: dee ($50 in chips)\nSeat 7: eve ($50 in chips)\nbo: posts"
    posts = "dee: posts straddle $2\neve: posts small & big blinds $1.50\nana: posts big blind $1\n"
    text = HOLDEM.replace("bo: posts", seats).replace("*** HOLE", posts + "*** HOLE")
    assert story(text)[2:6] == ["dee straddle 2", "eve dead_blind 0.50", "eve post 1", "ana post 1"]


@pytest.mark.parametrize("words", ["mucks hand", "doesn't show hand"])
def test_giving_up_a_contested_pot_is_a_muck_with_the_summarys_cards(words):
    text = HOLDEM.replace("shows [Qc Qd] (a pair of Queens)", words)
    text = text.replace("showed [Qc Qd] and lost with a pair of Queens", "mucked [Qc Qd]")
    assert [line for line in story(text) if "muck" in line] == ["cy muck Qc Qd"]
    assert not [line for line in story(STUD.replace("doesn't show hand", words)) if "muck" in line]


def test_a_seat_that_sits_out_is_dealt_in_only_in_a_tournament():
    text = HOLDEM.replace("bo: posts", "Seat 6: dee ($5 in chips) is sitting out\nbo: posts")
    assert not read(text).seats[3].dealt_in
    assert read(text.replace(TERMS, "Tournament #4, Freeroll" + TERMS)).seats[3].dealt_in


def test_a_disconnected_player_is_all_in_for_what_he_has_put_in():
    text = HOLDEM.replace("cy: bets $10\nana: calls $10", "cy is being treated as all-in")
    outcome = audit(text.replace("$33", "$13").replace("$34.50", "$14.50"))
    assert (outcome.verdict, outcome.net["cy"]) == ("clean", -7 * UNIT)


def test_a_cash_out_is_paid_outside_the_pot():
    sale = "ana cashed out the hand for $30 | Cash Out Fee $0.30"
    outcome = audit(HOLDEM.replace("ana collected $33 from pot", sale))
    assert (outcome.verdict, outcome.net["ana"]) == ("clean", 13 * UNIT)


def test_look_alike_spaces_and_accents():
    text = HOLDEM.replace("ana", "Zo\xeb").replace("Zo\xeb: checks", "Zoe\u0308:\xa0checks")
    assert audit(text).verdict == "clean"


def test_too_many_events():
    aside = read(HOLDEM.replace("bo: folds\n", "bo: checks\n" * limits.MAX_EVENTS))
    assert limits.TOO_MANY_EVENTS in aside.reason


def test_saved_another_way():
    assert_same_however_saved("\n".join([HOLDEM.replace("ana", "Zoë"), STUD, DRAW]))


def test_fuzz():
    fuzz([HOLDEM, STUD, DRAW], 600)
