"""What is said of a filter, from which its flag, query parameter, form field and SQL follow."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import Flag, auto
from typing import Any, Final

from warehouse.filters.values import yes_or_no
from warehouse.sql import Sql, Where, bind

_NUMBERS: Final = {"3": "three", "4": "four"}  # players write 3-bet


class About(Flag):
    """What a condition is about, and so which columns it may name."""

    PLAY = auto()  # where and when: the columns that seats, findings and all sums repeat
    HAND = auto()  # the rest of a stored hand
    SEAT = auto()  # `seat_facts`; a search's conditions all describe one seat
    FINDING = auto()
    SUMS = auto()  # a player's seats, and his stored totals and sittings alike
    PLAYER = auto()
    SET_ASIDE = auto()  # NULL where the item is too damaged to say


# SQL in which each `?` is the filter's value, or a function from that value to SQL.
Condition = str | Callable[[Any], Sql | Where]


@dataclass(frozen=True)
class Filter:
    label: str  # in a form
    help: str
    conditions: Mapping[About, Condition]
    parse: Callable[[str], Any] = str  # its ValueError says what to write instead
    choices: Collection[str] | Callable[[], Collection[str]] = ()  # if no other value will do
    room_rules: bool = False  # the ids of the room's own rules will do as well
    column: str = ""  # of the tallies, if its values are worth a menu
    hint: str = ""  # in its empty box
    metavar: str = "NAME"  # after its flag
    name: str = ""  # of the flag and the parameter; by default, its field's
    words: Callable[[str], str] | None = None  # for one of its choices, in a form
    group: str = ""  # its heading, if a form keeps it under More filters
    in_form: bool = True  # if not, it is there only while a link has put it to use

    def is_about(self, about: About) -> bool:
        return any(about & kinds for kinds in self.conditions)

    def is_yes_or_no(self) -> bool:
        return self.parse is yes_or_no

    def options(self) -> list[str]:
        return list(self.choices() if callable(self.choices) else self.choices)

    def read(self, text: str, room_rules: Callable[[], Collection[str]] = tuple) -> Any:
        options = self.options()
        if self.room_rules and text not in options:
            options += room_rules()
        if options and text not in options:
            spelt = _NUMBERS.get(text[0], text[0]) + text[1:]
            [nearest] = get_close_matches(spelt[:60].lower(), options, n=1, cutoff=0)
            raise ValueError(f"there is no such {self.label.lower()}; did you mean {nearest}?")
        return self.parse(text)

    def condition(self, about: About, value: object) -> Sql | Where:
        sql = next(sql for kinds, sql in self.conditions.items() if about & kinds)
        return sql(value) if callable(sql) else bind(sql, *[value] * sql.count("?"))


def declare(label: str, help_: str, conditions: Mapping[About, Condition], **more: Any) -> Any:
    """A field of `Filters`."""
    return field(default=None, metadata={"filter": Filter(label, help_, conditions, **more)})
