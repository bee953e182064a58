"""A seat's `moves` in words and as SQL: what he did on a street, and where his hand ended."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Final

from audit.facts.moves import ACTIONS, FACED, Move, moves_of
from poker.games import GAMES
from warehouse.sql import Sql, bind, joined

MOVES: Final = {name: moves_of(game) for name, game in GAMES.items()}
UNPLAYED: Final = "unplayed"  # the spot of one who had no choice, or folded at his first

_LINES: Final = ("check_call", "check_raise", "check_fold", "bet_call", "bet_fold")
_DID: Final = {
    "fold": "Folded", "check": "Checked", "call": "Called", "bet": "Bet", "raise": "Raised",
    "": "Faced",
}  # fmt: skip
_OWN_NAMES: Final = {
    "any": "Had a choice",
    "vs_none": "Nobody had bet or raised",
    "call_vs_none": "Limped",
    "raise_vs_none": "Raised first",
    "fold_vs_none": "Folded, nobody having bet or raised",
    "raise_vs_raise": "Three-bet",
    "raise_vs_three_bet": "Four-bet",
    UNPLAYED: "Folded at once, or had no choice",
}


def _mask(moves: Iterable[Move]) -> int:
    return sum({1 << move.bit for move in moves})


# Round one has the same bits in every game.
_FIRST_ROUND: Final = [move for move in MOVES["holdem"] if move.round == 0]
_FIRST_FOLDS: Final = _mask(move for move in _FIRST_ROUND if move.action == "fold")
_PLAYED: Final = _mask(move for moves in MOVES.values() for move in moves) & ~_FIRST_FOLDS


def _last_of(moves: str) -> str:
    return f"if(moves & {_PLAYED} = 0, 0, floor(log2(greatest({moves}, 1)))::INTEGER)"


# The bit of his last choice, and of his last in round one. No move has 0, which is for UNPLAYED.
LAST: Final = _last_of("moves")
LAST_IN_FIRST_ROUND: Final = _last_of(f"moves & {_mask(_FIRST_ROUND)}")


def _name(move: Move) -> str:
    return move.action if move.action in ("check", "bet") else f"{move.action}_vs_{move.faced}"


def _fits(move: Move, name: str) -> bool:
    return name in ("any", move.action, f"vs_{move.faced}", _name(move))


def words(name: str) -> str:
    """For a street's value, such as `call_vs_bet`, or a spot, such as `river.call_vs_bet`."""
    street, _, name = name.rpartition(".")
    action, _, faced = name.partition("vs_")
    if name in _OWN_NAMES or name in _LINES:
        text = _OWN_NAMES.get(name, name.replace("_", "-").capitalize())
    else:
        text = _DID[action.rstrip("_")] + (" to" if action == "fold_" else "")
        text += f" a {faced.replace('_', '-')}" if faced else ""
    return f"{street.capitalize()}: {text.lower()}" if street else text


@cache
def choices_on(street: str) -> list[str]:
    moves = [move for moves in MOVES.values() for move in moves if move.street == street]
    moves.sort(key=lambda move: (FACED.index(move.faced), ACTIONS.index(move.action)))
    lines = _LINES if any(move.round for move in moves) else ()
    plain = ["any", *ACTIONS, *lines, *(f"vs_{faced}" for faced in FACED), *map(_name, moves)]
    possible = [name for name in plain if name in lines or any(_fits(m, name) for m in moves)]
    return list(dict.fromkeys(possible))


def _by_game(test: Callable[[list[Move]], str]) -> Sql:
    """The same street is not the same round in every game."""
    games = defaultdict(list)
    for game, moves in MOVES.items():
        games[test(moves) if moves else ""].append(game)
    tests = [bind(f"list_contains(?, game) AND {sql}", some) for sql, some in games.items() if sql]
    return bind("?", joined(" OR ", tests))


def on_street(street: str, name: str) -> Sql:
    """Triple draw's later rounds all have one name, and any of them will do."""

    def test(moves: list[Move]) -> str:
        rounds = []
        for round_ in sorted({move.round for move in moves if move.street == street}):
            masks = [
                _mask(move for move in moves if move.round == round_ and _fits(move, part))
                for part in (name.split("_") if name in _LINES else [name])
            ]
            rounds.append(" AND ".join(f"moves & {mask} <> 0" for mask in masks))
        return f"({' OR '.join(rounds)})" if rounds else ""

    return _by_game(test)


@cache
def spots_of(game: str) -> dict[int, str]:
    """By the values of LAST."""
    spots = {move.bit: f"{move.street}.{_name(move)}" for move in MOVES[game]}
    return spots | {0: UNPLAYED} if spots else {}


def spots(first_round: bool = False) -> list[str]:
    moves = [(game, move) for game, moves in MOVES.items() for move in moves]
    kept = [spots_of(game)[move.bit] for game, move in moves if not (first_round and move.round)]
    return [*dict.fromkeys(kept), UNPLAYED]


def in_spot(spot: str, first_round: bool = False) -> Sql:
    def test(moves: list[Move]) -> str:
        bits = [str(move.bit) for move in moves if f"{move.street}.{_name(move)}" == spot]
        listed = "0" if spot == UNPLAYED else ", ".join(bits)
        return listed and f"{LAST_IN_FIRST_ROUND if first_round else LAST} IN ({listed})"

    return _by_game(test)


def line_of(game: str, moves: int) -> list[str]:
    """What he did in each round, such as `["call", "check-raise", "bet"]`."""
    rounds = defaultdict(list)
    for move in MOVES[game]:
        if moves >> move.bit & 1:
            rounds[move.round].append(move.action)
    return ["-".join(actions) for actions in rounds.values()]
