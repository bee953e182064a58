"""Reading a hand's facts by player name."""

from audit.facts import seat_facts
from ingest.money import money_text
from tests.hands import audit

SIX = dict.fromkeys(["sb", "bb", "utg", "mid", "cut", "btn"], 200)
BLINDS = "sb small_blind 1; bb big_blind 2;"


def facts(play, verdict="clean", **keys):
    outcome = audit(play, **keys)
    assert outcome.verdict == verdict, (outcome.reason, outcome.findings)
    return {s.name: f for s, f in zip(outcome.hand.seats, settled(outcome), strict=True)}


def settled(outcome):
    seats, all_in = seat_facts(outcome)
    if all_in:
        all_in.settle()
    return seats


def flop_game(play, cards=None, stacks=SIX, game="holdem", posts=BLINDS, **keys):
    """The last seat has the button, and anyone not given `cards` holds two unknown ones."""
    deal = "".join(f"{name} gets {(cards or {}).get(name, '?? ??')};" for name in stacks)
    keys = {"button": len(stacks), "rulebook": "standard"} | keys
    return facts(f"{posts} preflop; {deal} {play}", game=game, stacks=stacks, **keys)


def did(seat, rate):
    return any(count.of(seat) for count in rate.did)


def who(seats, rate):
    """Those who had the chance, each with whether he took it."""
    could = [name for name, seat in seats.items() if any(one.of(seat) for one in rate.could)]
    assert all(name in could for name, seat in seats.items() if did(seat, rate))
    return {name: did(seats[name], rate) for name in could}


def tallies(seats, count):
    return {name: count.of(seat) for name, seat in seats.items() if count.of(seat)}


def money(seats, column):
    return {name: money_text(getattr(seat, column)) for name, seat in seats.items()}
