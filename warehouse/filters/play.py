"""The filters about how a hand was played. What the audit knows is imported only when asked for."""

# ruff: noqa: RUF009  (`declare` gives a `dataclasses.field`)

import re
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Final

from ingest.cards import RANKS
from ingest.money import UNIT, parse_money
from warehouse.filters import values
from warehouse.filters.declaring import About, declare
from warehouse.sql import Sql, bind

HAND, SEAT = About.HAND, About.SEAT

STREETS: Final = "Streets"
POT: Final = "The pot"
_POSITIONS: Final = ("early", "middle", "cutoff", "button", "small_blind", "big_blind")
_RANGE: Final = re.compile(r"([0-9]{1,2})(?:(\+)|-([0-9]{1,2}))?")


def _later(name: str, *first: object, **named: object) -> Any:
    """A function of the `warehouse` package, such as `moves.words`, with its first arguments."""
    module, function = name.split(".")
    return lambda *rest: getattr(import_module(f"warehouse.{module}"), function)(
        *first, *rest, **named
    )


def _street(name: str) -> Any:
    return declare(
        name.capitalize(),
        f"What he did or faced in the {name} round: call, check_raise, vs_bet, fold_vs_raise...",
        {SEAT: _later("moves.on_street", name)},
        choices=_later("moves.choices_on", name),
        words=_later("moves.words"),
        metavar="MOVE",
        group=STREETS,
    )


def _pot(text: str) -> Sql:
    """An amount, or so many big blinds; in a game with none, big bets."""
    number = text.strip().lower().removesuffix("bb")
    try:
        amount = parse_money(number.strip())
    except ValueError:
        raise ValueError("write an amount such as 12.50, or big blinds such as 40bb") from None
    if number == text.strip().lower():
        return bind("?", amount)
    return bind(f"coalesce(nullif(big_blind, 0), nullif(big_bet, 0))::HUGEINT * ? / {UNIT}", amount)


def _players(text: str) -> Sql:
    if not (found := _RANGE.fullmatch(text.strip())):
        raise ValueError("write a number of players or a range, such as 2, 5-6 or 7+")
    least, most = sorted([int(found[1]), 99 if found[2] else int(found[3] or found[1])])
    return bind("players BETWEEN ? AND ?", least, most)


def _door(text: str) -> int:
    rank = text.strip().upper().replace("10", "T")
    if len(rank) != 1 or rank not in RANKS:
        raise ValueError("write a rank, such as A or 7")
    return RANKS.index(rank)


@dataclass(frozen=True, kw_only=True)
class PlayFilters:
    position: str | None = declare(
        "Position",
        "His position, in a game with a button.",
        {SEAT: lambda name: bind("position = ?", _POSITIONS.index(name) + 1)},
        choices=_POSITIONS,
    )
    door: int | None = declare(
        "Door card",
        "The rank of his first up-card, in stud.",
        {SEAT: "door = ?"},
        parse=_door,
        metavar="RANK",
        in_form=False,
    )
    starting: str | None = declare(
        "Starting hand",
        "A square of the grid, such as AKs, or a third-street class, such as rolled_up.",
        {SEAT: _later("starting.in_class")},
        choices=_later("starting.names"),
        words=_later("starting.words"),
        in_form=False,
    )
    preflop: str | None = _street("preflop")
    flop: str | None = _street("flop")
    turn: str | None = _street("turn")
    river: str | None = _street("river")
    second: str | None = _street("second")
    third: str | None = _street("third")
    fourth: str | None = _street("fourth")
    fifth: str | None = _street("fifth")
    sixth: str | None = _street("sixth")
    seventh: str | None = _street("seventh")
    predraw: str | None = _street("predraw")
    postdraw: str | None = _street("postdraw")
    spot: str | None = declare(
        "Last choice",
        "His last choice in the hand, such as river.call_vs_bet; or unplayed.",
        {SEAT: _later("moves.in_spot")},
        choices=_later("moves.spots"),
        words=_later("moves.words"),
        in_form=False,
    )
    entry: str | None = declare(
        "Way in",
        "His last choice in round one, such as preflop.call_vs_raise.",
        {SEAT: _later("moves.in_spot", first_round=True)},
        choices=_later("moves.spots", first_round=True),
        words=_later("moves.words"),
        in_form=False,
    )
    min_pot: Sql | None = declare(
        "Pot from",
        "A pot of at least this amount, or so many big blinds (40bb).",
        {HAND: "pot >= ?"},
        parse=_pot,
        hint="25, 40bb",
        metavar="AMOUNT",
        group=POT,
    )
    max_pot: Sql | None = declare(
        "Pot up to",
        "A pot of at most this amount, or so many big blinds.",
        {HAND: "pot <= ?"},
        parse=_pot,
        hint="25, 40bb",
        metavar="AMOUNT",
        group=POT,
    )
    all_in: str | None = declare(
        "All-in",
        "Whether he, or anybody at his showdown, was all-in; or adjusted, if valued by equity.",
        {SEAT: _later("counts.seats_all_in")},
        choices=("yes", "no", "adjusted"),
        group=POT,
    )
    showdown: bool | None = declare(
        "Showdown",
        "Whether he reached the showdown: true or false.",
        {SEAT: _later("counts.seats_at_showdown")},
        parse=values.yes_or_no,
        metavar="BOOL",
        group=POT,
    )
    players: Sql | None = declare(
        "Players",
        "How many were dealt in: 2, 5-6 or 7+.",
        {HAND: "?"},
        parse=_players,
        hint="2, 5-6, 7+",
        metavar="N",
        group=POT,
    )
    against: str | None = declare(
        "Against",
        "Pots that he and this player both contested.",
        {SEAT: _later("counts.seats_against")},
        hint="Exact name",
        group=POT,
    )
    staked: str | None = declare(
        "Bet",
        "Ultimate Hold'em hands in which he made this bet.",
        {SEAT: lambda spot: bind(f"{spot}_staked > 0")},
        choices=("ante", "blind", "play", "trips"),
        in_form=False,
    )
    tournament: str | None = declare(
        "Tournament", "The tournament's id.", {HAND: "tournament = ?"}, metavar="ID", in_form=False
    )
    counted: bool | None = declare(
        "Counted",
        "Whether statistics count the hand, which is neither void nor sat out: true or false.",
        {SEAT: _later("counts.seats_counted")},
        parse=values.yes_or_no,
        metavar="BOOL",
        in_form=False,
    )
