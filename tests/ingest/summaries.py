"""Invented tournament summaries, and hands that go with them."""

from tests.ingest.stars_hands import HOLDEM


def stars(price="Buy-In: $4.50/$0.50 USD", prize=" $9.00 (33.3%)", end=None, number=71):
    end = "You finished in 2nd place (eliminated at hand #9001)." if end is None else end
    return f"""\
PokerStars Tournament #{number}, No Limit Hold'em
{price}
3 players
Tournament started 2021/07/04 18:00:00 CET [2021/07/04 12:00:00 ET]

  1: bo (Leeds (West)), $18.00 (66.6%)
  2: ana (Chile),{prize}
  3: cy (Peru),

{end}
"""


def full_tilt(price="$9 + $1", prize=", $12.50", more=""):
    return f"""\
Full Tilt Poker Tournament Summary $1,000 Night (2) (72) Hold'em No Limit (Turbo)
Buy-In: {price}
{more}
1,200 Entries
Tournament started: 2012/03/04 10:00:00 ET
1: bo, $400
1001: ana{prize}
ana finished in 1001st place
"""


def winamax(price="1.80€ + 0.20€", won="", place="4th", played="5min 2s", more=""):
    return f"""\
Winamax Poker - Tournament summary : Soir (bis)(73) - Late Registration
Player : ana
Buy-In : {price}
{more}
Registered players : 90
Prizepool : 162€
Tournament started 2022/05/06 19:00:00 UTC
You played {played}
You finished in {place} place
{won}
"""


def ggpoker(price="$4.6+$0.4+$5", end="You received a total of $1,204.5."):
    return f"""\
Tournament #74, Hunters $10, $5K GTD, Hold'em No Limit
Buy-in: {price}
1,050 Players
Total Prize Pool: $10,080
Tournament started 2024/01/02 20:00:00
2nd : Hero, $1,204.5
You finished the tournament in 2nd place.
{end}
"""


def pacific(price="$0.90 + $0.10", end="ana finished 2/9 and won $2.43"):
    return f"***** Tournament Summary *****\nTournament ID: 75\nBuy-In: {price}\n{end}\n"


def stars_hand(*news, price="$4.50+$0.50 USD", number=71, hand=9001):
    """ana's own hand, with these lines after the award."""
    body = HOLDEM.partition("\n")[2].replace("$", "").replace("Larch", f"{number} 1")
    body = body.replace("collected 33", "collected 34.50").replace("Rake 1.50", "Rake 0")
    body = body.replace("won (33)", "won (34.50)").replace(
        "*** SUMM", "\n".join([*news, "*** SUMM"])
    )
    return (
        f"PokerStars Hand #{hand}: Tournament #{number}, {price} Hold'em No Limit"
        f" - Level I (0.50/1) - 2021/07/04 12:{hand % 60:02}:05 ET\n{body}"
    )
