"""Narrow ways of cheating at play, and honest play that resembles them."""

import pytest

from tests.integrity.rooms import Room, leads_in

PAIR = ("p0", "p3")


def folds_when_beaten(room, seat, rivals, owed):
    beaten = room.power[seat] < max(room.power[rival] for rival in rivals)
    return "fold" if room.names[seat] == "p3" and room.stage and owed and beaten else None


def calls_his_partner_down(room, seat, rivals, owed):
    return "call" if room.names[seat] == "p0" and room.seat_of("p3") in rivals and owed else None


def raises_for_his_partner(room, seat, rivals, owed):
    partners = [rival for rival in rivals if {room.names[seat], room.names[rival]} == set(PAIR)]
    best = partners and room.power[partners[0]] == max(room.power[one] for one in room.live)
    return "raise" if best and len(rivals) > 1 else None


def goes_on_tilt(room, seat, rivals, owed):
    return "call" if room.names[seat] == "p1" and "p0" in room.names else None


@pytest.mark.parametrize(
    ("cheat", "hands", "lead"),
    [
        (folds_when_beaten, 1000, ("sees-hidden-cards", "p3")),
        (calls_his_partner_down, 800, ("chip-dumping", *PAIR)),
        (raises_for_his_partner, 800, ("card-sharing", *PAIR)),
    ],
)
def test_a_cheat_who_does_one_thing_gets_one_lead(cheat, hands, lead):
    assert leads_in(*Room(players=4, seats=4, overrule=[cheat]).play(hands)) == {lead}


def test_calling_everybody_for_some_sittings_is_no_gift_to_one_who_was_there():
    assert leads_in(*Room(players=24, overrule=[goes_on_tilt]).play(2400)) == set()
