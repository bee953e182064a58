"""Putting SQL together. Values are always bound, never written into its text."""

from typing import Any, NamedTuple


class Sql(NamedTuple):
    """Run it as `records(connection, *sql)`, or give it to `bind` as part of more."""

    text: str
    values: list[Any]


def bind(text: str, *values: Any) -> Sql:
    """Each `?` takes a value, or else a piece of SQL, which brings its own values."""
    whole, *rest = text.split("?")
    bound: list[Any] = []
    for value, after in zip(values, rest, strict=True):
        if isinstance(value, Sql | Where):
            whole += value.text + after
            bound += value.values
        else:
            whole += "?" + after
            # DuckDB refuses the lone surrogates that stand for undecodable bytes in an argument.
            bound.append(value.encode(errors="replace").decode() if type(value) is str else value)
    return Sql(whole, bound)


def joined(separator: str, parts: list[Sql]) -> Sql:
    return bind(separator.join("?" * len(parts)), *parts)


class Where:
    """Conditions joined by AND. With none it is false in Python, and keeps every row in SQL."""

    def __init__(self) -> None:
        self._conditions: list[str] = []
        self.values: list[Any] = []

    @property
    def text(self) -> str:
        return " AND ".join(self._conditions) or "true"

    def add(self, condition: str, *values: Any) -> "Where":
        text, bound = bind(condition, *values)
        self._conditions.append(f"({text})")
        self.values += bound
        return self

    def equal(self, **columns: object) -> "Where":
        """None leaves a column unfiltered."""
        for column, value in columns.items():
            if value is not None:
                self.add(f"{column} = ?", value)
        return self

    def among(self, keys: list[int]) -> "Where":
        """The range lets DuckDB skip the row groups outside it."""
        if not keys:
            return self.add("false")
        listed = ", ".join(f"{key:d}" for key in keys)
        return self.add(f"hand_key BETWEEN {min(keys):d} AND {max(keys):d}").add(
            f"hand_key IN ({listed})"
        )

    def seated(self, seat: "Where") -> "Where":
        """Keep the hands that have such a seat."""
        return self.add("hand_key IN (SELECT hand_key FROM seat_facts WHERE ?)", seat)

    def __and__(self, other: "Where") -> "Where":
        both = Where()
        both._conditions = self._conditions + other._conditions
        both.values = self.values + other.values
        return both

    def __bool__(self) -> bool:
        return bool(self._conditions)


def literal(text: str) -> str:
    """Text as SQL, for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
