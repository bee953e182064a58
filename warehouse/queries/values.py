"""How money, times and absent text are typed in what the queries return."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    WithJsonSchema,
)

from ingest.money import PLACES, money_text


def _exact(amount: Decimal) -> str:
    return money_text(int(amount.scaleb(PLACES)))


def _in_utc(moment: datetime) -> datetime:
    return moment.replace(tzinfo=UTC)


def _stated(text: str | None) -> str | None:
    return text or None


Money = Annotated[
    Decimal,
    AfterValidator(lambda amount: Decimal(_exact(amount))),
    PlainSerializer(_exact, when_used="json"),
    WithJsonSchema({"type": "string", "pattern": r"^-?\d+(\.\d+)?$", "examples": ["0.25"]}),
]
Time = Annotated[datetime, AfterValidator(_in_utc)]
Stated = Annotated[str | None, BeforeValidator(_stated)]

Severity = Literal["error", "warning"]
Status = Literal["open", "confirmed", "dismissed"]
HandVerdict = Literal["clean", "violations", "void"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    @classmethod
    def columns(cls, *computed: str) -> str:
        """The select list for a record whose fields are named after a view's columns."""
        return ", ".join(f'"{name}"' for name in cls.model_fields if name not in computed)
