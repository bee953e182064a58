"""The `*** ... ***` lines, and the cards dealt on each street."""

from typing import Final

from ingest.cards import Cards
from ingest.events import NOBODY
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import bracketed, card_list, joined
from poker.games import DRAW_GAMES, GAMES, STUD_GAMES

_STREETS: Final = {
    "HOLE CARDS": "preflop", "POCKET CARDS": "preflop",
    "DEALING HANDS": "predraw", "SHOW DOWN": "showdown",
    "SHOWDOWN": "showdown", "2ND STREET": "second", "3RD STREET": "third", "4TH STREET": "fourth",
    "5TH STREET": "fifth", "6TH STREET": "sixth", "7TH STREET": "seventh", "DRAW": "draw",
    "FIRST DRAW": "draw", "SECOND DRAW": "draw", "THIRD DRAW": "draw",
}  # fmt: skip
_BOARD_STREETS: Final = {"FLOP": "flop", "TURN": "turn", "RIVER": "river"}
RUNS: Final = {"FIRST": 0, "SECOND": 1, "THIRD": 2}


def read_street(builder: HandBuilder, title: str, rest: str) -> None:
    """`title` is the text between the stars, in capitals, and `rest` what follows them."""
    name = _BOARD_STREETS.get(title)
    if name is not None:
        _read_board(builder, name, rest, 0)
    elif title in _STREETS and not rest:
        _open(builder, _STREETS[title])
    elif title in ("PRE-FLOP", "PREFLOP") or (title == "HOLE CARDS" and _exposes_a_card(builder)):
        _read_exposed_card(builder, rest)
    else:
        ordinal, _, title = title.partition(" ")
        if ordinal in RUNS and title in _BOARD_STREETS:
            _read_board(builder, _BOARD_STREETS[title], rest, RUNS[ordinal])
        elif ordinal in RUNS and _STREETS.get(title) == "showdown":
            if builder.street_name != "showdown":
                builder.street("showdown")
        else:
            raise ValueError("this line is not understood")


def _open(builder: HandBuilder, name: str) -> None:
    if name == "preflop" and builder.hand.game in DRAW_GAMES:
        name = "predraw"
    builder.street(name)


def _exposes_a_card(builder: HandBuilder) -> bool:
    return builder.hand.game.startswith("courchevel")


def _read_exposed_card(builder: HandBuilder, rest: str) -> None:
    if not builder.street_name:
        builder.street("preflop")
    if rest:
        builder.board(joined(bracketed(rest, max(rest.rfind("["), 0))))


def _read_board(builder: HandBuilder, name: str, rest: str, run: int) -> None:
    groups = bracketed(rest)
    if builder.hand.game in STUD_GAMES:
        builder.street(GAMES[builder.hand.game].street_names[-1] if name == "river" else name)
        if groups:
            builder.board(groups[-1])
        return
    if not groups or not groups[-1] or not rest.endswith("]"):
        raise ValueError(f"the {name}'s cards are missing")
    new = groups.pop()
    repeated = joined(groups)
    if name == "flop" and len(new) == 3 and builder.hand.game.startswith("courchevel"):
        repeated, new = new[:1], new[1:]
    elif name != "flop" and not repeated and len(new) == (4 if name == "turn" else 5):
        repeated, new = new[:-1], new[-1:]  # the whole board in one list
    if run == 0:
        builder.street(name)
    builder.board(new, repeated, run)


def read_deal(builder: HandBuilder, text: str) -> None:
    """`text` follows `Dealt to `: a name, the cards he already has if any, and the new ones."""
    opening = text.rfind("[") - 1
    if opening < 0 or not text.endswith("]"):
        builder.states[builder.player(text)].took_part = True
        return
    player = builder.names.find(text[:opening])
    repeated: Cards = ()
    if player == NOBODY:
        player, _ = builder.names.leading(text, " [")
        if player == NOBODY:
            raise ValueError("cards are dealt to a player who is not in the seat list")
        repeated = joined(bracketed(text[:opening], len(builder.hand.seats[player].name)))
    if not builder.street_name:
        raise ValueError("cards are dealt before any street has begun")
    new = card_list(text[opening + 2 : -1])
    if not new:
        raise ValueError("the cards dealt are missing")
    if builder.hand.game in STUD_GAMES:
        builder.deal_stud(player, repeated, new)
        return
    held = builder.states[player].cards
    if repeated:
        builder.check_held(player, repeated)
    elif held and builder.street_name == "draw" and all(card in new for card in held):
        new = tuple([card for card in new if card not in held])  # the whole new hand is listed
    builder.deal(player, new)
