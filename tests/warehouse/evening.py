"""One evening of ana's, few enough hands to count by eye. Each id says what happened."""

from tests.warehouse.support import hand

THREE = {"ana": 200, "bo": 200, "cy": 200}
CHECKED = "bo check; ana check;"


def _holdem(button, cards, play, others="?? ??"):
    """`button` is a seat: ana's is 1, so she is the small blind with 3 and the big blind with 2."""
    small, big, last = [*THREE, *THREE][button : button + 3]
    held = {"ana": cards, "bo": others, "cy": "?? ??"}
    deal = "".join(f"{name} gets {held[name]};" for name in (small, big, last))
    play = f"{small} small_blind 1; {big} big_blind 2; preflop; {deal} {play}"
    return play, {"game": "holdem", "stacks": THREE, "button": button}


def _stud(cards, play, game="stud", others="?? ??"):
    return f"antes; third; ana gets {cards}; bo gets {others} ^9h; {play}", {"game": game}


def plays(hidden):
    """`hidden` are two cards that bo holds in some hands, and never shows."""
    return {
        "steals": _holdem(1, "As Ks", "ana raise 6; bo fold; cy fold; ana return 4; ana wins"),  # +3
        "gives-up": _holdem(2, "7c 2d", "bo raise 6; cy fold; ana fold; bo return 4; bo wins"),  # -2
        "walk": _holdem(2, "7c 2d", "bo fold; cy fold; ana return 1; ana wins"),  # +1
        "folds-to-three-bet": _holdem(  # -6
            1, "Ad Ks", "ana raise 6; bo raise 19; cy fold; ana fold; bo return 14; bo wins", hidden
        ),
        "calls-river": _holdem(  # -36
            1,
            "3c 2d",
            f"""ana raise 6; bo call 5; cy fold; flop; board Kh 9s 8h; {CHECKED}
            turn; board 7c; {CHECKED} river; board Qd; bo bet 30; ana call 30
            showdown; ana muck; bo wins""",
            hidden,
        ),
        "raises-river": _holdem(  # +22
            2,
            "Qc Qd",
            """bo fold; cy call 1; ana check; flop; board 2h 7s 9c; cy bet 2; ana call 2
            turn; board Js; cy check; ana bet 4; cy call 4
            river; board 3d; cy bet 14; ana raise 40; cy fold; ana return 26; ana wins""",
        ),
        "all-in": _holdem(  # -200
            3,
            "Ac Ad",
            """cy call 2; ana call 1; bo fold; flop; board 2h 7s 9c; ana check; cy bet 4
            ana raise 10; cy call 6; turn; board Js; ana check; cy bet 8; ana raise 188; cy call 180
            river; board Kh; showdown; ana show Ac Ad; cy show Kc Kd; cy wins""",
        ),
        "rolled-up": _stud("2s 2d ^2c", "ana bring_in 10; bo fold; ana return 10; ana wins"),  # +1
        "split-fours": _stud(  # -4
            "4s Kd ^4c", "ana bring_in 3; bo raise 10; ana fold; bo return 7; bo wins", others=hidden
        ),
        "razz": _stud(  # +4
            "As 2d ^6c", "bo bring_in 3; ana raise 10; bo fold; ana return 7; ana wins", "razz"
        ),
        "void": _stud("4s Kd ^4c", "cancel"),
    }  # fmt: skip


def logs(site="testroom", hidden="Jh Jd"):
    """They are imported in the reverse of the order in which they were played."""
    return [
        hand(name, play, site=site, currency="USD", rulebook="standard", table=name, **keys)
        | {"started_at": f"2025-03-01T20:{minute:02}:00Z"}
        for minute, (name, (play, keys)) in enumerate(plays(hidden).items())
    ][::-1]
