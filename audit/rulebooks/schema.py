"""What a user's rulebook file may say. Pydantic is slow to import, so only such a file loads it."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Any, Final

from pydantic import AfterValidator, BeforeValidator, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from audit import setting
from audit.remedies import REFUND, STANDS, UNDETERMINED
from audit.result import ERROR, WARNING
from audit.rulebooks import values
from audit.rulebooks.errors import RulebookError, nearest
from audit.rulebooks.room_rules import FOR_AUDITORS, FOR_PLAYERS
from audit.rulebooks.values import one_of, or_word, some, whole
from audit.rules.catalogue import RULES
from audit.schedules import DOWN, FORCED_BETS, NEAREST, UP, seconds_at
from audit.setting import LOSES, Book, Setting
from audit.settings import KEYS, OFF
from audit.ultimate_settings import HANDS, ULTIMATE_KEYS
from ingest.model import FIXED_LIMIT, FULL_KILL, HALF_KILL, NO_LIMIT, POT_LIMIT, SPREAD_LIMIT
from poker.games import GAMES


def _table(fields: dict[str, Any]) -> Any:
    typed_dict: Any = TypedDict
    return with_config(extra="forbid")(typed_dict("Table", fields, total=False))


def _keyed(keys: Collection[str], kind: Any) -> Any:
    mapping: Any = dict
    return mapping[one_of(keys), kind]


_KINDS: Final[dict[Any, Any]] = {
    bool: values.FLAG,
    setting.money: values.POSITIVE,
    setting.microseconds: values.POSITIVE,
    setting.pair: values.STAKES,
    setting.multiples: some(whole(1, 100)),
    setting.pay_table: _keyed(HANDS, values.ODDS),
    setting.pay_table_with_losses: _keyed(HANDS, or_word(LOSES, values.ODDS)),
}


def _written(declared: Setting) -> Any:
    if declared.kind is str:
        return one_of(declared.words)
    kind = whole(0, declared.most) if declared.kind is int else _KINDS[declared.kind]
    for word in declared.words:
        kind = or_word(word, kind)
    return kind


def _whole_entry(entry: Book) -> Book:
    start, end = entry.get("from"), entry.get("until")
    if start and end and seconds_at(end, day_ends=True) <= seconds_at(start):
        raise ValueError("until is not after from, so no hand is covered")
    for least, most in (("minimum", "maximum"), ("min_trips", "max_trips")):
        if Decimal(entry.get(least, "0")) > Decimal(entry.get(most, "inf")):
            raise ValueError(f"the {most} is below the {least}")
    return entry


def _by_precedence(entries: list[Book]) -> list[Book]:
    """The narrowest entry governs; among equals the one that began last, then the last listed."""
    return sorted(
        reversed(entries),
        key=lambda entry: (sum(key in entry for key in _NARROWING), entry.get("from", "")),
        reverse=True,
    )


def _entries(fields: dict[str, Any], one: str = "", other: str = "") -> Any:
    """A list of tables. If they are named, each must give `one`, the `other` or both."""

    def complete(entry: Book) -> Book:
        if one and one not in entry and other not in entry:
            raise ValueError(f"give a {one}, a {other} or both")
        return _whole_entry(entry)

    entry: Any = Annotated[_table(fields), AfterValidator(complete)]
    return Annotated[list[entry], AfterValidator(_by_precedence)]


def _named_queries(queries: list[Book]) -> list[Book]:
    ids = [query.get("id") for query in queries]
    for number, query in enumerate(queries, 1):
        if "id" not in query or "sql" not in query:
            raise ValueError(f"query {query.get('id', number)} needs both an id and its sql")
        if query["id"] in RULES or ids.count(query["id"]) > 1:
            raise ValueError(f"another rule has the id {query['id']}; choose a new one")
    return queries


_RAKE_STREETS: Final = dict.fromkeys(
    name for game in GAMES.values() for name in game.street_names[1:] if name != "postdraw"
)
_PATHS: Final = (
    *KEYS,
    *[f"games.{game}.{key}" for key, declared in KEYS.items() for game in sorted(declared.games)],
    *[f"ultimate.{key}" for key in ULTIMATE_KEYS],
)

_NARROWING: Final = {
    "games": some(one_of(GAMES)),
    "limit": some(one_of((FIXED_LIMIT, SPREAD_LIMIT, POT_LIMIT, NO_LIMIT))),
    "currency": some(values.CURRENCY),
    "stakes": some(values.STAKES),
}
_SCOPE: Final = {**_NARROWING, "from": values.MOMENT, "until": values.MOMENT}
_BUY_INS: Final = {**_SCOPE, "minimum": values.POSITIVE, "maximum": values.POSITIVE}
_RAKE: Final = {
    **_SCOPE,
    "percent": values.PERCENT,
    "step": values.POSITIVE,
    "rounding": one_of((DOWN, NEAREST, UP)),
    "cap": Annotated[
        _keyed([str(players) for players in range(2, 24)], values.AMOUNT),
        BeforeValidator(lambda cap: cap if isinstance(cap, dict) else {"2": cap}),
    ],
    "min_pot": values.POSITIVE,
    "no_rake_before": some(one_of(_RAKE_STREETS)),
}
_APPROVED: Final = {
    **_SCOPE,
    **dict.fromkeys(FORCED_BETS, some(values.AMOUNT)),
    "kill": some(one_of((FULL_KILL, HALF_KILL))),
    "min_trips": values.AMOUNT,
    "max_trips": values.AMOUNT,
}
_ULTIMATE: Final = {key: _written(declared) for key, declared in ULTIMATE_KEYS.items()}
_GAME: Final = {
    **{key: _written(declared) for key, declared in KEYS.items()},
    "rules": _keyed(RULES, one_of((ERROR, WARNING, OFF))),
}
_QUERY: Final = {
    "id": values.RULE_ID,
    "sql": values.TEXT,
    "summary": values.TEXT,
    "severity": one_of((ERROR, WARNING)),
    "audience": one_of((FOR_AUDITORS, FOR_PLAYERS)),
    "within": values.DURATION,
}
_ONE_QUERY: Final[Any] = _table(_QUERY)
_LIST_FILE: Final[Any] = values.TEXT
_TOP: Final = {
    "extends": values.TEXT,
    "name": values.TEXT,
    "description": values.TEXT,
    "sites": some(values.TEXT),
    "assumed": some(one_of(_PATHS, "a setting")),
    **_GAME,
    "remedies": _keyed(RULES, one_of((REFUND, STANDS, UNDETERMINED))),
    "games": _keyed(GAMES, _table(_GAME)),
    "ultimate": _table(_ULTIMATE),
    "lists": dict[str, _LIST_FILE],
    "queries": Annotated[list[_ONE_QUERY], AfterValidator(_named_queries)],
    "buy_ins": _entries(_BUY_INS, "minimum", "maximum"),
    "rake": _entries(_RAKE, "percent", "cap"),
    "fees": _entries(_RAKE, "percent", "cap"),
    "tables": _entries(_APPROVED),
}
_TABLES: Final = {
    "games": _GAME, "ultimate": _ULTIMATE, "buy_ins": _BUY_INS, "rake": _RAKE, "fees": _RAKE,
    "queries": _QUERY,
    "tables": _APPROVED,
}  # fmt: skip
_BOOK: Final[TypeAdapter[Book]] = TypeAdapter(_table(_TOP))


def checked(document: dict[str, Any]) -> Book:
    try:
        book = _BOOK.validate_python(document)
    except ValidationError as error:
        raise RulebookError(_explained(error)) from None
    for game, own in book.get("games", {}).items():
        for key in own:
            if key in KEYS and game not in KEYS[key].games:
                raise RulebookError(f"games.{game}.{key}: unknown key; it is no setting of {game}")
    return book


def _explained(error: ValidationError) -> str:
    first = error.errors()[0]
    kind, place = first["type"], first["loc"]
    of_key = kind == "value_error" and place[-1] == "[key]"
    if of_key:
        place = place[:-1]
    path = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p[:60]}" for p in place)[1:]
    if kind == "extra_forbidden":
        table = _TABLES[str(place[0])] if len(place) > 1 else _TOP
        return f"{path}: unknown key; {_where_it_belongs(str(place[-1]), table)}"
    if of_key:
        guess = values.reason(error).rpartition("; ")[2].replace('"', "")
        return f"{path}: unknown key; {guess}"
    if kind in ("dict_type", "list_type"):
        shape = f"a table; write it as [{path}]"
        if kind == "list_type":
            shape = f"a list of tables; start each with [[{path}]]"
        return f"{path}: {values.shown(first['input'])} is not {shape}"
    return f"{path}: {values.reason(error)}"


def _where_it_belongs(key: str, table: Collection[str]) -> str:
    if key in _TOP:
        return "it belongs at the top of the file, above every [table]"
    if key in _ULTIMATE:
        return "it belongs under [ultimate]"
    if key in GAMES:
        return f"write it as [games.{key}]"
    return f"did you mean {nearest(key, table)}?"
