"""Simulated hands as two quite different sets of tables, and as the files and databases that hold them."""

import csv
import json
import random
from datetime import datetime
from decimal import Decimal
from functools import cache
from zoneinfo import ZoneInfo

import polars as pl
import sqlalchemy

from simulator.output import texts
from simulator.plan import Simulation, table_plans
from tests.outside import ROOT

SAMPLE = ROOT / "data_samples" / "room-export"
CODED_MAPPING = SAMPLE / "mapping.toml"

GAMES = {"stud": "S7", "stud-hilo": "S8", "blind-draw": "BLD", "ultimate-holdem": "ULT"}
OPS = {
    "buy_in": "CHP", "ante": "ANT", "bring_in": "BRG", "check": "CHK", "call": "CAL", "bet": "BET",
    "raise": "RSE", "fold": "FLD", "timeout": "TMO", "deal": "CRD", "burn": "BUR", "board": "COM",
    "look": "SEE", "discard": "DRW", "show": "SHW", "muck": "MUK", "return": "RET", "rake": "RAK",
    "award": "PAY", "carry": "STY", "stake": "WGR", "settle": "RES",
}  # fmt: skip
ROUNDS = {
    "third": 1, "fourth": 2, "fifth": 3, "sixth": 4, "seventh": 5, "predraw": 1, "draw": 2,
    "postdraw": 3, "preflop": 1, "flop": 2, "river": 3, "showdown": 99,
}  # fmt: skip


@cache
def simulated(hands, faults, seed=3):
    """So many hands of each of the house's games, as lines of table log."""
    plans = table_plans(Simulation(hands=hands, days=1, faults=faults, seed=seed))
    # Tables have no place for a second record of a hand, which is one of the planted faults.
    return [text.splitlines()[0] for plan in plans for text, _ in texts(plan)]


def with_totals(log, totalled):
    """Each event with its street, and its amount as a total for the round if it is of those types."""
    street, in_round = None, {}
    for event in log["events"]:
        amount = Decimal(event["amount"]) if "amount" in event else None
        if event["type"] == "street":
            street, in_round = event["name"], {}
        elif event["type"] in ("bring_in", "call", "bet", "raise"):
            in_round[event["player"]] = in_round.get(event["player"], 0) + amount
            amount = in_round[event["player"]] if event["type"] in totalled else amount
        yield event, street, amount


def cents(amount):
    return None if amount is None else int(Decimal(amount) * 100)


def coded(lines):
    """Three tables of integers and short codes, in cents and local time, with raises as totals."""
    games, players, moves = [], [], []
    for log in map(json.loads, lines):
        number, stakes = int(log["hand_id"]), log["stakes"]
        local = datetime.fromisoformat(log["started_at"]).astimezone(ZoneInfo("Europe/Athens"))
        games.append({
            "game_no": number, "tbl": log["table"], "hand_seq": log["hand_number"],
            "kind": GAMES[log["game"]], "dealt": local.replace(tzinfo=None), "cur": log["currency"],
            "btn": log.get("button"), "kill": log.get("kill"), "carry_cents": cents(log.get("carried_in")),
            "low_cents": cents(stakes.get("small_bet") or stakes.get("min_bet")),
            "high_cents": cents(stakes.get("big_bet") or stakes.get("max_bet")),
        } | {
            f"{key}_cents": cents(stakes.get(key))
            for key in ("ante", "bring_in", "min_buy_in", "max_buy_in", "chip")
        })  # fmt: skip
        players += [{
            "game_no": number, "chair": seat["seat"], "nick": seat["player"],
            "stack_cents": cents(seat["stack"]), "protections": seat.get("protections"),
            "sat_out": int(seat.get("sitting_out", False)),
        } for seat in log["seats"]]  # fmt: skip
        played = [one for one in with_totals(log, ("bet", "raise")) if one[0]["type"] != "street"]
        for step, (event, street, amount) in enumerate(played, 1):
            moves.append({
                "id": len(moves) + 1, "game_no": number, "step": step, "phase": ROUNDS.get(street, 0),
                "op": OPS.get(event["type"], event["type"]),
                "nick": "DEALER" if event.get("house") else event.get("player"),
                "amt_cents": cents(amount),
                "cards": "".join(event.get("cards") or event.get("down") or ()) or None,
                "face_up": "".join(event.get("up", ())) or None,
                "detail": event.get("bet") or event.get("result"), "backer": event.get("backer"),
                "agreed": int(event["consent"]) if "consent" in event else None,
                "paid_to": event.get("paid_to"), "elapsed_ms": round(event["at"] * 1000),
            })  # fmt: skip
    return {"games": games, "players": players, "moves": moves}


def wordy(lines):
    """Five shuffled tables of floats, text and capitals, with joins, and calls as totals too."""
    tables = {"rounds": [], "accounts": [], "sittings": [], "wagers": [], "dealings": []}
    accounts = {}

    def account(name):
        return name and accounts.setdefault(name, len(accounts) + 100)

    def floating(amount):
        return None if amount is None else cents(amount) * 0.01  # with a float's noise

    for log in map(json.loads, lines):
        ref, stakes = log["hand_id"], log["stakes"]
        tables["rounds"].append({
            "Ref": ref, "felt": log["table"], "raised": str(log.get("kill", "No")).title(), "counter": str(log["hand_number"]),
            "title": log["game"].replace("-", " ").title(), "structure": stakes.get("limit", "").upper(),
            "epoch_ms": int(datetime.fromisoformat(log["started_at"]).timestamp() * 1000),
            "puck": float(log["button"]) if "button" in log else None, "left_over": log.get("carried_in"),
        } | {key: floating(stakes.get(key)) for key in WORDY_STAKES})  # fmt: skip
        tables["sittings"] += [{
            "round_ref": int(ref), "place": str(seat["seat"]), "account": account(seat["player"]),
            "opening": seat["stack"], "saves": seat.get("protections", 0),
            "resting": seat.get("sitting_out", False),
        } for seat in log["seats"]]  # fmt: skip
        for tick, (event, street, amount) in enumerate(with_totals(log, ("bet", "raise", "call"))):
            row = {
                "round_ref": ref, "tick": str(tick * 5), "stage": street and street.upper(),
                "what": event["type"].replace("_", " ").title(), "clock": event["at"],
                "account": account(event.get("player")),
            }  # fmt: skip
            if event.keys() & {"cards", "down", "up"}:
                shown = {
                    key: ",".join(event.get(key, ())).upper() for key in ("cards", "down", "up")
                }
                tables["dealings"].append(
                    row | shown | {"bank": "Y" if event.get("house") else "N"}
                )
            else:
                tables["wagers"].append(row | {
                    "total": floating(amount), "note": event.get("bet") or event.get("result") or event.get("paid_to"),
                    "backer": event.get("backer"), "consent": event.get("consent"),
                })  # fmt: skip
    tables["accounts"] = [{"account": key, "login": name} for name, key in accounts.items()]
    for rows in tables.values():
        random.Random(1).shuffle(rows)
    return tables


WORDY_STAKES = "ante bring_in small_bet big_bet min_bet max_bet min_buy_in max_buy_in chip".split()  # noqa: SIM905
WORDY_MAPPING = f"""
site = "simulated"
amounts = "round-total"
records = ["burns", "looks", "buy_ins"]
hands = '''SELECT "Ref" AS "Hand_ID", felt AS table_name, counter AS hand_number, title AS game,
    structure AS limit_type, epoch_ms AS started_at, 'usd' AS currency, puck AS button,
    left_over AS carried_in, raised AS kill, {", ".join(WORDY_STAKES)}
FROM rounds WHERE felt LIKE '%' AND felt <> ':none';'''
seats = '''SELECT round_ref AS hand_id, place AS seat, login AS player, opening AS stack,
    saves AS protections, resting AS sitting_out
FROM sittings JOIN accounts USING (account) -- a remark at the end'''
events = '''WITH happenings AS (
    SELECT round_ref, tick, stage, what, clock, account, total, note, backer, consent,
        NULL AS cards, NULL AS down, NULL AS up, NULL AS bank FROM wagers
    UNION ALL
    SELECT round_ref, tick, stage, what, clock, account, NULL, NULL, NULL, NULL, cards, down, up, bank
    FROM dealings
)
SELECT round_ref AS hand_id, tick AS sequence, stage AS street, what AS type, clock AS "at",
    login AS player, total AS amount, note AS bet, note AS result, note AS paid_to,
    backer, consent, cards, down, up,
    bank AS house
FROM happenings LEFT JOIN accounts USING (account)'''
"""


def frame(rows):
    return pl.DataFrame(rows, infer_schema_length=None)


def write_csv(tables, folder, encoding="utf-8", **dialect):
    folder.mkdir(exist_ok=True)
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, rows[0], **{"lineterminator": "\n"} | dialect)
            writer.writeheader()
            writer.writerows(rows)
    return str(folder)


def write_mixed(tables, folder):
    """Parquet, JSON Lines and TSV by turns, and the longest table as a subfolder of two files."""
    longest = max(tables, key=lambda name: len(tables[name]))
    (folder / longest / "day=2").mkdir(parents=True)
    frame(tables[longest][:100]).write_parquet(folder / longest / "first.parquet")
    frame(tables[longest][100:]).write_ndjson(folder / longest / "day=2" / "rest.jsonl")
    for turn, name in enumerate(sorted(tables.keys() - {longest})):
        rows = frame(tables[name])
        if turn % 3 == 0:
            rows.write_parquet(folder / f"{name}.parquet")
        elif turn % 3 == 1:
            rows.write_ndjson(folder / f"{name}.jsonl")
        else:
            rows.write_csv(folder / f"{name}.TSV", separator="\t")
    return str(folder)


_SQL_TYPES = {
    int: sqlalchemy.BigInteger, float: sqlalchemy.Double, str: sqlalchemy.Text,
    bool: sqlalchemy.Boolean, datetime: sqlalchemy.DateTime,
}  # fmt: skip


def write_database(tables, url):
    """Add the rows, making each table if it is not there."""
    engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
    with engine.begin() as connection:
        for name, rows in tables.items():
            kinds = dict.fromkeys(rows[0], str)
            kinds |= {
                key: type(cell) for row in rows for key, cell in row.items() if cell is not None
            }
            columns = [sqlalchemy.Column(key, _SQL_TYPES[kind]) for key, kind in kinds.items()]
            table = sqlalchemy.Table(name, sqlalchemy.MetaData(), *columns)
            table.create(connection, checkfirst=True)
            made = sqlalchemy.Table(name, sqlalchemy.MetaData(), autoload_with=connection)
            connection.execute(made.insert(), rows)
    return url


if __name__ == "__main__":
    write_csv(coded(simulated(8, 0.2)), SAMPLE)
