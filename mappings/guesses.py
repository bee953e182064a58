"""Which of a room's tables and columns look like which of a mapping's, by their names."""

import re
from collections.abc import Sequence
from typing import Final

from mappings.columns import KEYS, REQUIRED, column_name

# What rooms call each column besides its own name, the likeliest first.
_HAND_ID: Final = "gameid handno gameno handref handkey dealid dealno roundid hand hid gid"
_PLAYER: Final = "playername nick nickname username screenname acct account user member actor who"
_PLAYER_ID: Final = "playerid accountid userid memberid name"
_ALIASES: Final = {
    "hands": {
        "hand_id": f"{_HAND_ID} id",
        "table_name": "table tbl tableid tableno",
        "started_at": "startts starttime started start dealtat dealt begun began createdat ts time",
        "game": "variant gametype gamecode kind type",
        "hand_number": "seq handseq number",
        "currency": "ccy cur",
        "button": "btn buttonseat dealerseat",
        "carried_in": "carried carry",
        "limit_type": "limit structure",
        "small_blind": "sb",
        "big_blind": "bb",
        "min_buy_in": "minbuy buyinmin",
        "max_buy_in": "maxbuy buyinmax",
        "low_bet": "lo low lolimit lowlimit",
        "high_bet": "hi high hilimit highlimit",
    },
    "seats": {
        "hand_id": _HAND_ID,
        "seat": "seatno seatnumber pos position chair",
        "player": f"{_PLAYER} {_PLAYER_ID}",
        "stack": "chips startstack startingstack balance",
        "protections": "dpleft protectionsleft",
        "sitting_out": "away sitout satout",
    },
    "events": {
        "hand_id": _HAND_ID,
        "sequence": "seq seqno n step ord ordinal actionno idx id",
        "type": "code action actiontype eventtype op opcode event kind verb",
        "row_id": "eventid actionid id",
        "street": "rnd round phase stage",
        "player": f"{_PLAYER} {_PLAYER_ID}",
        "amount": "amt chips value",
        "cards": "hole",
        "down": "hole downcards facedown cards",
        "up": "open upcards faceup",
        "at": "seconds secs elapsed ms millis elapsedms offsetms",
        "result": "outcome spot detail",
        "bet": "spot detail",
        "consent": "ok agreed",
    },
}
CENTS: Final = re.compile(r"(?i)_(c|ct|cents?|minor)$")
MILLISECONDS: Final = re.compile(r"(?i)(\b|_)(ms|millis)$")


def wanted_columns(query: str) -> list[str]:
    """A room's two bet sizes are fixed bets in one game and a range in another."""
    either = ["low_bet", "high_bet"] if query == "hands" else []
    return list(dict.fromkeys([*REQUIRED[query], *map(column_name, KEYS[query]), *either]))


def match_columns(query: str, columns: Sequence[str]) -> dict[str, str]:
    """For each of the query's columns that seems to be there, the room's name for it."""
    by_letters = {_letters(column): column for column in columns}
    matches = {}
    for wanted in wanted_columns(query):
        names = [_letters(wanted), *_ALIASES[query].get(wanted, "").split()]
        if found := [by_letters[name] for name in names if name in by_letters]:
            matches[wanted] = found[0]
    return matches


def match_tables(tables: dict[str, list[str]]) -> dict[str, str]:
    """A table for each query, as long as there are tables left. The best fits choose first."""
    fits = []
    for table, columns in tables.items():
        for query, required in REQUIRED.items():
            matches = match_columns(query, columns)
            fit = 3 * len(matches.keys() & required) + len(set(matches.values()))
            fits.append((-fit - 3 * (query[:-1] in table.lower()), query, table))
    chosen: dict[str, str] = {}
    for _, query, table in sorted(fits):
        if query not in chosen and table not in chosen.values():
            chosen[query] = table
    return chosen


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", CENTS.sub("", name).lower())
