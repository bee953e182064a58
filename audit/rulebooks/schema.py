"""What a rulebook file may say. Checking turns it into a `Book` of plain JSON values."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, Final

from audit.result import ERROR, WARNING
from audit.rulebooks import values
from audit.rulebooks.keys import KEYS
from audit.rulebooks.values import LOSES, NONE, Check, RulebookError, one_of, or_word, some, table
from audit.schedules import DOWN, NEAREST, UP
from audit.settings import OFF
from audit.ultimate_settings import HANDS
from ingest import model
from poker.games import GAMES

Book = dict[str, Any]

LIMITS: Final = (model.FIXED_LIMIT, model.SPREAD_LIMIT, model.POT_LIMIT, model.NO_LIMIT)
# The streets at which rake can start.
_LATER: Final = [name for game in GAMES.values() for name in game.street_names[1:]]
RAKE_STREETS: Final = tuple(dict.fromkeys(name for name in _LATER if name != "postdraw"))
SCOPE_KEYS: Final = ("games", "limit", "currency", "stakes")


def _currency(path: str, value: object) -> str:
    code = values.text(path, value)
    if code in (model.CHIPS, model.PLAY_MONEY):
        return code
    if not (len(code) == 3 and code.isascii() and code.isalpha()):
        values.refuse(path, value, 'a currency code such as "USD", "chips" or "play"')
    return code.upper()


def _percent(path: str, value: object) -> str:
    percent = values.amount(path, value)
    if Decimal(percent) > 100:
        values.refuse(path, value, "a percentage from 0 to 100")
    return percent


def _caps(path: str, value: object) -> object:
    if isinstance(value, dict):
        return table({str(players): values.amount for players in range(2, 24)})(path, value)
    return {"2": values.amount(path, value)}


def _severities(path: str, value: object) -> object:
    from audit.rules.catalogue import RULES  # most rulebooks have no need of it

    return table(dict.fromkeys(RULES, one_of((ERROR, WARNING, OFF))))(path, value)


def _game(name: str) -> Check:
    checks = {key: entry.check for key, entry in KEYS.items() if name in entry.games}
    elsewhere = {key: f"it is no setting of {name}" for key in KEYS}
    return table({**checks, "rules": _severities}, {**_TOP_ONLY, **_IN_ULTIMATE, **elsewhere})


def _entries(checks: dict[str, Check], complete: Callable[[str, Book], None]) -> Check:
    elsewhere = dict.fromkeys([*KEYS, *_TOP_ONLY], _ABOVE)

    def check(path: str, value: object) -> list[Book]:
        if not isinstance(value, list):
            values.refuse(path, value, f"a list of tables; start each with [[{path}]]")
        entries = []
        for number, item in enumerate(value, 1):
            place = f"{path}[{number}]"
            entry = table({**_SCOPE, **checks}, elsewhere)(place, item)
            _check_dates(place, entry)
            complete(place, entry)
            entries.append(entry)
        return sorted(reversed(entries), key=_precedence, reverse=True)

    return check


def _precedence(entry: Book) -> tuple[int, str]:
    """The narrowest entry governs; among equals the one that began last, then the last listed."""
    return sum(key in entry for key in SCOPE_KEYS), entry.get("from", "")


def _check_dates(path: str, entry: Book) -> None:
    if "from" in entry and "until" in entry:
        start, end = values.seconds_at(entry["from"]), values.seconds_at(entry["until"], True)
        if end <= start:
            raise RulebookError(f"{path}.until: it is not after from, so no hand is covered")


def _complete_buy_ins(path: str, entry: Book) -> None:
    if "minimum" not in entry and "maximum" not in entry:
        raise RulebookError(f"{path}: give a minimum, a maximum or both")
    if Decimal(entry.get("minimum", "0")) > Decimal(entry.get("maximum", "inf")):
        raise RulebookError(f"{path}.maximum: it is below the minimum")


def _complete_rake(path: str, entry: Book) -> None:
    if "percent" not in entry and "cap" not in entry:
        raise RulebookError(f"{path}: give a percent, a cap or both")


_SCOPE: Final[dict[str, Check]] = {
    "games": some(one_of(GAMES)),
    "limit": some(one_of(LIMITS)),
    "currency": some(_currency),
    "stakes": some(values.stakes),
    "from": values.moment,
    "until": values.moment,
}
_RAKE: Final[dict[str, Check]] = {
    "percent": _percent,
    "step": values.positive,
    "rounding": one_of((DOWN, NEAREST, UP)),
    "cap": _caps,
    "no_rake_before": some(one_of(RAKE_STREETS)),
}
_ULTIMATE: Final[dict[str, Check]] = {
    "flop_bets": some(values.whole(1, 100)),
    "qualifier": one_of(HANDS),
    "payout_cap": or_word(NONE, values.positive),
    "fold_forfeits_trips": values.boolean,
    "blind_pays": table(dict.fromkeys(HANDS, values.odds)),
    "trips_pays": table(dict.fromkeys(HANDS, or_word(LOSES, values.odds))),
}
_ABOVE: Final = "it belongs at the top of the file, above every [table]"
_TOP_ONLY: Final = dict.fromkeys(("extends", "name", "description", "sites", "assumed"), _ABOVE)
_IN_ULTIMATE: Final = dict.fromkeys(_ULTIMATE, "it belongs under [ultimate]")
_PATHS: Final = (
    *KEYS,
    *[f"games.{game}.{key}" for key, entry in KEYS.items() for game in sorted(entry.games)],
    *[f"ultimate.{key}" for key in _ULTIMATE],
)


def _setting_path(path: str, value: object) -> str:
    setting = values.text(path, value)
    if setting not in _PATHS:
        values.refuse(path, value, f'a setting; did you mean "{values.nearest(setting, _PATHS)}"?')
    return setting


_BOOK: Final = table(
    {
        "extends": values.text,
        "name": values.text,
        "description": values.text,
        "sites": some(values.text),
        "assumed": some(_setting_path),
        **{key: entry.check for key, entry in KEYS.items()},
        "rules": _severities,
        "games": table({name: _game(name) for name in GAMES}),
        "ultimate": table(_ULTIMATE, dict.fromkeys([*KEYS, *_TOP_ONLY], _ABOVE)),
        "buy_ins": _entries(
            {"minimum": values.positive, "maximum": values.positive}, _complete_buy_ins
        ),
        "rake": _entries(_RAKE, _complete_rake),
    },
    {**_IN_ULTIMATE, **{name: f"write it as [games.{name}]" for name in GAMES}},
)


def checked(document: dict[str, Any]) -> Book:
    book: Book = _BOOK("", document)
    return book
