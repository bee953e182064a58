"""The mapping file: its settings and its three queries."""

from decimal import Decimal
from pathlib import Path
from typing import Final
from zoneinfo import ZoneInfo

import msgspec
import tomli

from ingest.readers.table_log import totals, vocabulary

QUERIES: Final = ("hands", "seats", "events")
UNNAMED: Final = "'NAME ME'"  # what a draft leaves for its user to fill in


class MappingError(Exception):
    """A mapping or its tables cannot be used. The message names the cause and the way out."""


class Mapping(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    site: str
    money_unit: Decimal = Decimal(1)
    amounts: str = totals.MOVED
    timezone: str = "UTC"
    records: tuple[str, ...] = ()
    hands: str
    seats: str
    events: str

    def __post_init__(self) -> None:
        if not self.site.strip():
            raise ValueError("site must name the card room")
        if not (self.money_unit.is_finite() and self.money_unit > 0):
            raise ValueError('money_unit must be more than 0, such as "0.01" for cents')
        if self.amounts not in totals.TOTALLED:
            raise ValueError(f"amounts must be one of {', '.join(totals.TOTALLED)}")
        if not set(self.records) <= set(vocabulary.PROMISES):
            raise ValueError(f"records may hold only {', '.join(vocabulary.PROMISES)}")
        try:
            ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            raise ValueError('timezone must be a name such as "Europe/Athens"') from None

    def sql(self, query: str) -> str:
        """The query in brackets, where only a SELECT can stand."""
        text: str = getattr(self, query)
        return f"(\n{text.strip().rstrip(';')}\n)"

    def recorded(self) -> str:
        """As a run records it: JSON, with the defaults filled in."""
        return msgspec.json.encode(self).decode()


def load_mapping(path: str) -> Mapping:
    try:
        text = Path(path).read_text("utf-8-sig")
        mapping = msgspec.convert(tomli.loads(text, parse_float=Decimal), Mapping)
    except OSError as error:
        raise MappingError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise MappingError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except msgspec.ValidationError as error:
        keys = f"; its keys are {', '.join(Mapping.__struct_fields__)}"
        raise MappingError(f"{path}: {error}{keys if 'field' in str(error) else ''}") from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise MappingError(f"{path}: not valid TOML: {error}") from None
    lines = enumerate(text.split("\n"), 1)
    if left := [number for number, line in lines if UNNAMED in line]:
        raise MappingError(f"{path}:{left[0]}: replace {UNNAMED} with a name; {len(left)} are left")
    return mapping
