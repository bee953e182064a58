"""What summaries and hands say of their owner's tournament."""

import pytest

from ingest.money import money_text
from ingest.read import hand_texts_of, read_hand_text
from ingest.tournaments.hands import results_in
from ingest.tournaments.summaries import read_summaries
from tests.ingest.summaries import full_tilt, ggpoker, pacific, stars, stars_hand, winamax

MONEY = ("cost", "prize", "bounties", "rebuy_cost", "other_value")
LETTER = """\
PokerStars Tournament #71, No Limit Hold'em
Buy-In: $1.00/$0.25/$0.15 USD
9 players
Dear ana,
You finished the tournament in 2nd place. A USD 2.70 award has been credited to your account.
You have also received USD 0.50 in Knockout Bounties for this tournament.
"""


def owners(text):
    found = []
    for piece in hand_texts_of(text.encode()):
        read = read_hand_text(piece)
        if piece.form:
            found += results_in(read, piece)
        else:
            assert read.verdict == "summary", read.reason
            found += read_summaries(piece.text)
    return [
        {k: money_text(v) if k in MONEY and v is not None else v for k, v in one._asdict().items()}
        for one in found
        if one.own
    ]


def case(text, currency, cost, place, prize, **more):
    return text, {"currency": currency, "cost": cost, "place": place, "prize": prize, **more}


CASES = [
    case(stars(), "USD", "5", 2, "9", site="pokerstars", tournament="71", player="ana"),
    case(stars(prize=""), "USD", "5", 2, "0"),
    case(stars("Buy-In: $1,000.00/$1,000.00/$100.00 USD", " $12,345.67 (9%)"),
         "USD", "2100", 2, "12345.67", knockout=True, bounties=None),
    case(stars("Buy-In: 8,500/1,500", " 17,000 (33%)"), "play", "10000", 2, "17000"),
    case(stars("Buy-In: 100 FPP", " 200 FPP"), "FPP", "100", 2, "200"),
    case(stars("Buy-In: 100 FPP"), "FPP", "100", 2, None, other_prize="$9.00"),
    case(stars("Freeroll"), "USD", "0", 2, "9"),
    case(stars("Super Satellite\nTarget Tournament #5 Buy-In: $55.00 USD"), "USD", None, 2, "9"),
    case(stars(prize=" (qualified for the target tournament)"), "USD", "5", 2, None),
    case(stars(prize=" Step 2 ticket + $1.00"), "USD", "5", 2, "1", other_prize="Step 2 ticket"),
    case(stars(end=""), "USD", "5", None, None, player=""),
    case("Tournament History for your last 1 tournament requested by ana (a@example.com)\n\n"
         + stars(prize=" still playing", end=""), "USD", "5", None, None, player="ana"),
    case(stars().replace("ana (", "ana [3] ("), "USD", "5", 2, "9", player="ana", entries=3),
    case(stars() + "You made 2 rebuys and 1 addons for a total of USD 13.50.",
         "USD", "5", 2, "9", rebuys=3, rebuy_cost="13.50"),
    case(LETTER, "USD", "1.40", 2, "2.70", player="ana", bounties="0.50"),
    case(full_tilt(), "USD", "10", 1001, "12.50", tournament="72", player="ana", entrants=1200),
    case(full_tilt(more="Knockout Bounty: $2\nana received 3 Knockout Bounty Awards"),
         "USD", "10", 1001, "12.50", bounties="6"),
    case(full_tilt(more="Add-On: $5\nRebuy: $9\nana performed 2 Rebuys\nana performed 1 Add-On"),
         "USD", "10", 1001, "12.50", rebuy_cost="23"),
    case(full_tilt("T$9 + T$1", ", T$20"), "T$", "10", 1001, "20"),
    case(full_tilt("$0 + $0", ", $26 Token"), "USD", "0", 1001, None, other_value="26"),
    case(full_tilt("1,000 Play Chips + 50 Play Chips", ""), "play", "1050", 1001, "0"),
    case(full_tilt().replace("1001: ana, $12.50\n", ""), "USD", "10", 1001, None),
    case(winamax(), "EUR", "2", 4, "0", tournament="73", player="ana"),
    case(winamax("0,90€ + 0,90€ + 0,20€", "You won 1 204,50€ + Ticket 5€ + Bounty 3,10€"),
         "EUR", "2", 4, "1204.50", bounties="3.10", other_value="5"),
    case(winamax("Gratuit", "You won Ticket Tremplin"), "EUR", "0", 4, None, other_value=None),
    case(winamax("Ticket only"), "EUR", None, 4, "0", by_ticket=True),
    case(winamax().replace(" - ", " \u2013 ").replace(" ", "\xa0"), "EUR", "2", 4, "0"),
    case(winamax(place="..."), "EUR", "2", None, None),
    case(winamax(more="Rebuy cost : 2€ + 0€\nYour rebuys : 3"), "EUR", "2", 4, "0", rebuy_cost="6"),
    case(ggpoker(), "USD", "10", 2, "1204.50", tournament="74", player="Hero", entrants=1050),
    case(ggpoker(end="You made 2 re-entries and received a total of $7."),
         "USD", "10", 2, "7", entries=3),
    case(ggpoker(end=""), "USD", "10", 2, "1204.50"),
    case(ggpoker("¥92+¥8", "You received a total of ¥1,000."), "CNY", "100", 2, "1000"),
    case(ggpoker("Freeroll", "You received a total of $5 Ticket."), "USD", "0", 2, None),
    case(pacific(), "USD", "1", 2, "2.43", site="888", tournament="75", player="ana"),
    case(pacific("1\xa0000 $ + 50 $", "ana finished 1/9 and won 4\xa0500,50 $"),
         "USD", "1050", 1, "4500.50"),
    case(pacific("Gratis", "ana finished 7/9"), "", "0", 7, "0"),
    case(pacific(""), "USD", None, 2, "2.43"),
    case(stars_hand(), "USD", "5", None, None, tournament="71", player="ana"),
    case(stars_hand("ana finished the tournament in 3rd place"), "USD", "5", 3, "0"),
    case(stars_hand("ana finished the tournament"), "USD", "5", None, None),
    case(stars_hand("ana finished the tournament in 2nd place and received $1,900.25."),
         "USD", "5", 2, "1900.25"),
    case(stars_hand("ana wins the tournament and receives $18.00 - congratulations!"),
         "USD", "5", 1, "18"),
    case(stars_hand("ana wins the tournament - congratulations!"), "USD", "5", 1, None),
    case(stars_hand("ana wins the $2 bounty for eliminating cy", price="$2+$2+$1 USD"),
         "USD", "5", None, None, bounties="2"),
    case(stars_hand("ana re-buys and receives 1500 chips for $4.50"),
         "USD", "5", None, None, rebuy_cost="4.50"),
    case(stars_hand('cy said, "ana finished the tournament in 3rd place"'), "USD", "5", None, None),
    case(stars_hand(price="Freeroll "), "", "0", None, None),
    case(stars_hand(price="900+100"), "play", "1000", None, None),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), CASES, ids=range(len(CASES)))
def test_what_a_text_states(text, expected):
    [found] = owners(text)
    assert {key: found[key] for key in expected} == expected


def test_summaries_and_hands_may_share_a_file():
    texts = [stars("Freeroll", number=1), stars(number=2), stars_hand(number=3)]
    texts += [full_tilt(), winamax(), ggpoker(), pacific()]
    found = [one["tournament"] for one in owners("\n\n".join(texts))]
    assert found == ["1", "2", "3", "72", "73", "74", "75"]


def test_a_summary_that_is_cut_short_says_so():
    [piece] = hand_texts_of(winamax().partition("Buy-In")[0].encode())
    aside = read_hand_text(piece)
    assert (aside.verdict, "ends before its buy-in" in aside.reason) == ("unreadable", True)
