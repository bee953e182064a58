"""A suspicion as a lead that a person can work: its words, money, picture and hands."""

import hashlib
import json
from math import log
from typing import Any, Final

import polars as pl

from ingest.money import CENT, to_decimal
from integrity.hands import Hands, by_site_and_game
from integrity.results import Lead, Moved, Picture, Point
from integrity.sums import observed
from integrity.weighing import Suspicion
from warehouse.database import Database
from warehouse.queries import play
from warehouse.sql import Where

_SHOWN: Final = 10
_SEARCHED: Final = 3000  # of the suspects' latest hands
_OWNER: Final = "The histories' owner"


def lead_id(test: str, site: str, players: list[str]) -> str:
    return hashlib.sha256(json.dumps([test, site, sorted(players)]).encode()).hexdigest()[:16]


def lead_of(database: Database, site: str, suspicions: list[Suspicion], where: Where) -> Lead:
    """`suspicions` are those of one cause, and the first is the strongest."""
    best = suspicions[0]
    row, players = best.row, best.players
    games = sorted({game for one in suspicions for game in one.games})
    at = Where().equal(site=site).add("list_contains(?, game)", games) & where
    hands = play.shared_hands(players, at)
    keys = _telling(database, best, hands)
    with database.read() as connection:
        ids = play.hand_ids(connection, keys)
        if best.check.id == "chip-dumping":
            meaning = f"lost by {players[0]} to {players[1]}"
            shares = play.lost_to(connection, players[0], players[1], hands)
            money = [(currency, round(share / CENT) * CENT) for currency, share in shares]
        elif players:
            meaning = f"net of {' and '.join(players)}" + " in their shared hands" * (
                len(players) > 1
            )
            money = play.net_of(
                connection, hands & Where().add("list_contains(?, player)", players)
            )
        else:
            meaning, money = "net of all players", play.net_of(connection, hands)
    words = row | {
        "player": row.get("player") or _OWNER,
        "size": abs(row["value"]),
        "better": "better" if row["value"] > 0 else "worse",
    }
    field = best.clue.rows if best.clue.field is None else best.clue.field
    suspect = _point(row)
    return Lead(
        id=lead_id(best.check.id, site, players),
        test=best.check.id,
        site=site,
        games=games,
        players=players,
        hands=ids,
        message=best.clue.says.format(**words),
        evidence=round(best.evidence / log(10), 1),
        needed=round(best.needed / log(10), 1),
        money=[
            Moved(amount=to_decimal(amount), currency=currency, meaning=meaning)
            for currency, amount in money
        ],
        honest=best.check.honest,
        picture=Picture(
            measure=best.clue.measure,
            honest=best.clue.honest,
            suspect=suspect,
            field=sorted(
                (one for one in map(_point, field.rows(named=True)) if one.label != suspect.label),
                key=lambda one: (one.value, one.label),
            ),
        ),
    )


def _point(row: dict[str, Any]) -> Point:
    label = " and ".join(row[name] for name in ("label", "player", "other") if row.get(name))
    return Point(
        label=label or "These hands", value=round(row["value"], 4), hands=round(row["hands"])
    )


def _telling(database: Database, suspicion: Suspicion, hands: Where) -> list[int]:
    """The keys of the hands that add most to the clue."""
    row, clue = suspicion.row, suspicion.clue
    if "keys" in row:
        return list(dict.fromkeys(row["keys"]))[:_SHOWN]
    with database.read() as connection:
        latest = play.latest_keys(connection, hands, _SEARCHED)
        if not (latest and clue.shown_by):
            return latest[:_SHOWN]
        frames = play.seats_and_events(connection, Where().among(latest))
    found = []
    for _, some in by_site_and_game(*frames):
        if isinstance(clue.shown_by, str):
            rows = _scores(some, suspicion.check.tallies[0].name, clue.shown_by, row)
        else:
            rows = clue.shown_by(some, row)
        if rows is not None:
            score = pl.col("score").cast(pl.Float64)
            found.append(rows.select(score, key=some.keys[rows["hand"].to_numpy()]))
    if not found:
        return latest[:_SHOWN]
    best = pl.concat(found).group_by("key").sum()
    return best.sort("score", "key", descending=True)["key"].head(_SHOWN).to_list()


def _scores(hands: Hands, tally: str, column: str, row: dict[str, Any]) -> pl.DataFrame | None:
    """The suspects' greatest in each hand."""
    if (rows := observed(hands, tally)) is None:
        return None
    people = [who for who in ("player", "other") if who in row]
    codes = hands.names.is_in([row[who] for who in people]).arg_true().to_list()
    rows = rows.filter(True, *(pl.col(who).is_in(codes) for who in people))
    return rows.group_by("hand").agg(score=(pl.col(column) * (-1 if row["value"] < 0 else 1)).max())
