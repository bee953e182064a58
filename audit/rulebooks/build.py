"""From a checked rulebook to the `Settings` of one game."""

from typing import Final

from audit.result import Unchecked
from audit.rulebooks.room_rules import NEEDS_DATABASE, rules_of
from audit.schedules import (
    DOWN,
    FORCED_BETS,
    ApprovedTable,
    BuyIns,
    RakeSchedule,
    Scope,
    seconds_at,
)
from audit.setting import Book, pair
from audit.settings import KEYS, Settings
from ingest.money import parse_money
from poker.games import GAMES

BLIND_DRAW_DISCARDS: Final = 3


def settings_of(book: Book, game: str, two_handed: bool) -> Settings:
    own = book["games"].get(game, {})
    stated = {"ultimate": book["ultimate"]}
    assumed = [path for path in book["assumed"] if path.startswith("ultimate.")]
    for key, declared in KEYS.items():
        if game in declared.games:
            # A rulebook that was stored before the setting existed has no value for it.
            stated[key] = own.get(key, book.get(key, declared.default))
            if (f"games.{game}.{key}" if key in own else key) in book["assumed"]:
                assumed.append(key)
    settings = Settings(book["name"], stated)
    settings.assumed = frozenset(assumed)
    if GAMES[game].blind_round:
        settings.max_discards = BLIND_DRAW_DISCARDS
    if two_handed and not settings.cap_two_handed:
        settings.cap_heads_up = False
    settings.severities = {**book.get("rules", {}), **own.get("rules", {})}
    settings.room_rules = tuple(Unchecked(rule.id, NEEDS_DATABASE) for rule in rules_of(book))
    settings.remedies = book.get("remedies", {})
    settings.buy_ins = [_buy_ins(entry) for entry in _for_game(book, "buy_ins", game)]
    settings.rake_schedules = [_rake(entry, game) for entry in _for_game(book, "rake", game)]
    settings.fee_schedules = [_rake(entry, game) for entry in _for_game(book, "fees", game)]
    if book.get("tables"):
        settings.tables = [_table(entry) for entry in _for_game(book, "tables", game)]
    return settings


def _for_game(book: Book, key: str, game: str) -> list[Book]:
    return [entry for entry in book.get(key, []) if game in entry.get("games", [game])]


def _scope(entry: Book) -> Scope:
    scope = Scope()
    scope.limits = entry.get("limit", [])
    scope.currencies = entry.get("currency", [])
    scope.stakes = [pair(stakes) for stakes in entry.get("stakes", [])]
    if "from" in entry:
        scope.start = seconds_at(entry["from"])
    if "until" in entry:
        scope.end = seconds_at(entry["until"], day_ends=True)
    return scope


def _table(entry: Book) -> ApprovedTable:
    forced = {key: list(map(parse_money, entry[key])) for key in FORCED_BETS if key in entry}
    table = ApprovedTable(_scope(entry), forced, entry.get("kill", []))
    table.min_trips = parse_money(entry.get("min_trips", "0"))
    if "max_trips" in entry:
        table.max_trips = parse_money(entry["max_trips"])
    return table


def _buy_ins(entry: Book) -> BuyIns:
    minimum, maximum = entry.get("minimum", "0"), entry.get("maximum", "0")
    return BuyIns(_scope(entry), parse_money(minimum), parse_money(maximum))


def _rake(entry: Book, game: str) -> RakeSchedule:
    streets = GAMES[game].street_names
    schedule = RakeSchedule(_scope(entry), parse_money(entry.get("percent", "100")))
    schedule.step = parse_money(entry.get("step", "0"))
    schedule.rounding = entry.get("rounding", DOWN if schedule.step else "")
    schedule.min_pot = parse_money(entry.get("min_pot", "0"))
    caps = entry.get("cap", {})
    schedule.caps = sorted([(int(players), parse_money(cap)) for players, cap in caps.items()])
    starts = [streets.index(name) for name in entry.get("no_rake_before", []) if name in streets]
    schedule.free_streets = frozenset(streets[: max(starts, default=0)])
    return schedule
