"""From a checked rulebook to the `Settings` of one game."""

from typing import Final

from audit.rulebooks.keys import EITHER, KEYS
from audit.rulebooks.schema import Book
from audit.rulebooks.values import LOSES, NONE, seconds_at
from audit.schedules import DOWN, UP, BuyIns, RakeSchedule, Scope
from audit.settings import NO_CAP, Settings
from audit.ultimate_settings import Odds, UltimateSettings
from ingest.events import SECOND
from ingest.money import UNIT, parse_money
from poker.games import GAMES

BLIND_DRAW_DISCARDS: Final = 3


def settings_of(book: Book, game: str, two_handed: bool) -> Settings:
    own = book["games"].get(game, {})
    settings = Settings(book["name"])
    assumed = [path for path in book["assumed"] if path.startswith("ultimate.")]
    for key, entry in KEYS.items():
        if game in entry.games:
            setattr(settings, key, _plain(key, own.get(key, book[key])))
            if (f"games.{game}.{key}" if key in own else key) in book["assumed"]:
                assumed.append(key)
    settings.assumed = frozenset(assumed)
    if game == "blind-draw":
        settings.max_discards = BLIND_DRAW_DISCARDS
    if two_handed and not settings.cap_two_handed:
        settings.cap_heads_up = False
    settings.severities = {**book.get("rules", {}), **own.get("rules", {})}
    settings.ultimate = _ultimate(book["ultimate"])
    settings.buy_ins = [_buy_ins(entry) for entry in _for_game(book["buy_ins"], game)]
    settings.rake_schedules = [
        _rake(entry, GAMES[game].street_names) for entry in _for_game(book["rake"], game)
    ]
    return settings


def _plain(key: str, value: object) -> object:
    if key == "time_limit":
        return _money(str(value)) * (SECOND // UNIT)
    if key == "raise_cap" and value == NONE:
        return NO_CAP
    if key == "trips_beat_straight" and value == EITHER:
        return None
    return value


def _money(written: str) -> int:
    return 0 if written == NONE else parse_money(written)


def _ultimate(stated: Book) -> UltimateSettings:
    ultimate = UltimateSettings()
    ultimate.flop_bets = tuple(sorted(set(stated["flop_bets"])))
    ultimate.qualifier = stated["qualifier"]
    ultimate.payout_cap = _money(stated["payout_cap"])
    ultimate.fold_forfeits_trips = stated["fold_forfeits_trips"]
    ultimate.blind_pays = _pay_table(stated["blind_pays"])
    ultimate.trips_pays = _pay_table(stated["trips_pays"])
    return ultimate


def _pay_table(stated: dict[str, str]) -> dict[str, Odds]:
    pairs = {line: odds.split(":") for line, odds in stated.items() if odds != LOSES}
    return {line: (int(winnings), int(stake)) for line, (winnings, stake) in pairs.items()}


def _for_game(entries: list[Book], game: str) -> list[Book]:
    return [entry for entry in entries if game in entry.get("games", [game])]


def _scope(entry: Book) -> Scope:
    scope = Scope()
    scope.limits = entry.get("limit", [])
    scope.currencies = entry.get("currency", [])
    for stakes in entry.get("stakes", []):
        low, high = stakes.split("/")
        scope.stakes.append((parse_money(low), parse_money(high)))
    if "from" in entry:
        scope.start = seconds_at(entry["from"])
    if "until" in entry:
        scope.end = seconds_at(entry["until"], day_ends=True)
    return scope


def _buy_ins(entry: Book) -> BuyIns:
    minimum, maximum = entry.get("minimum", NONE), entry.get("maximum", NONE)
    return BuyIns(_scope(entry), _money(minimum), _money(maximum))


def _rake(entry: Book, streets: tuple[str, ...]) -> RakeSchedule:
    schedule = RakeSchedule(_scope(entry), parse_money(entry.get("percent", "100")))
    schedule.step = _money(entry.get("step", NONE))
    schedule.rounding = entry.get("rounding", DOWN if schedule.step else UP)
    caps = entry.get("cap", {})
    schedule.caps = sorted([(int(players), parse_money(cap)) for players, cap in caps.items()])
    starts = [streets.index(name) for name in entry.get("no_rake_before", []) if name in streets]
    schedule.free_streets = frozenset(streets[: max(starts, default=0)])
    return schedule
