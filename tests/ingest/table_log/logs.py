"""Two made-up hands that between them use every key of the format. Their play is not legal."""

import json

from ingest.hand_text import HandText
from ingest.readers import table_log


def _heading(game):
    return {
        "format": "table-log/1",
        "site": "riverboat",
        "table": "deck-2",
        "hand_id": "r-17",
        "hand_number": 17,
        "started_at": "2026-05-01T22:30:00+02:00",
        "game": game,
        "rulebook": "standard",
        "currency": "EUR",
        "button": 5,
        "records": ["burns"],
        "seats": [
            {"seat": 5, "player": "zoë", "stack": "80.50", "protections": 1},
            {"seat": 2, "player": "kit", "stack": 40},
            {"seat": 7, "player": "lou", "stack": "10", "sitting_out": True},
        ],
    }


def pot_log():
    stakes = ["ante", "bring_in", "small_blind", "big_blind", "small_bet", "big_bet"]
    stakes += ["min_bet", "max_bet", "min_buy_in", "max_buy_in", "chip"]
    return _heading("five-card-draw") | {
        "stakes": {"limit": "fixed"} | {key: str(n) for n, key in enumerate(stakes, 1)},
        "carried_in": "3",
        "events": [
            {"type": "buy_in", "player": "kit", "amount": "20"},
            {"type": "ante", "player": "kit", "amount": 0.1, "at": 0.25},
            {"type": "big_blind", "player": "kit", "amount": "2"},
            {"type": "big_blind", "player": "zoë", "amount": "2"},
            {"type": "street", "name": "predraw"},
            {"type": "burn", "cards": ["2c"]},
            {"type": "deal", "player": "kit", "down": ["as", "??"], "up": ["10D"]},
            {"type": "board", "cards": ["3c"]},
            {"type": "look", "player": "kit"},
            {"type": "raise", "player": "kit", "amount": "4", "at": "12"},
            {"type": "timeout", "player": "zoë", "result": "all_in"},
            {"type": "discard", "player": "kit", "cards": []},
            {"type": "check", "player": "kit"},
            {"type": "show", "player": "kit", "cards": ["As"]},
            {"type": "muck", "player": "zoë", "cards": ["4c"]},
            {"type": "return", "player": "kit", "amount": "4"},
            {"type": "rake", "amount": "0.005"},
            {"type": "award", "player": "kit", "amount": "4"},
            {"type": "carry", "amount": "1"},
            {"type": "cancel", "reason": "misdeal"},
        ],
    }


def ultimate_log():
    trips = {"player": "kit", "bet": "trips"}
    return _heading("ultimate-holdem") | {
        "stakes": {},
        "events": [
            {"type": "stake", "player": "kit", "bet": "ante", "amount": "5"},
            {"type": "stake", **trips, "amount": "2", "backer": "zoë", "consent": True},
            {"type": "stake", **trips, "amount": "1", "backer": "rail"},
            {"type": "deal", "house": True, "down": ["Kd"]},
            {"type": "show", "house": True, "cards": ["Kd"]},
            {"type": "settle", **trips, "amount": "-2", "backer": "zoë"},
        ],
    }


def read(log, line=1):
    text = log if isinstance(log, str) else json.dumps(log)
    return table_log.parse(HandText("room.jsonl", line, text, "table-log"))
