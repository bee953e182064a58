"""The values that a rulebook may hold, as Pydantic types. Each validates to plain JSON."""

from collections.abc import Collection
from datetime import UTC, date, datetime
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Final, Literal

from pydantic import (
    AfterValidator,
    Field,
    PlainValidator,
    StrictBool,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from audit.rulebooks.errors import nearest
from ingest.model import CHIPS, PLAY_MONEY
from ingest.money import MAX_DIGITS, money_text, parse_money


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "this list"
    if isinstance(value, int) and value.bit_length() > 200:
        return "so large a number"
    return f'"{value[:60]}"' if isinstance(value, str) else str(value).lower()[:60]


def reason(error: ValidationError) -> str:
    return error.errors()[0]["msg"].removeprefix("Value error, ")


def wanted(kind: Any, what: str, choices: Collection[str] = ()) -> Any:
    """The same type, whose refusal says what to write instead."""

    def check(value: object, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(value)
        except (ValidationError, OverflowError):
            guess = choices and isinstance(value, str) and nearest(value, choices)
            hint = f'; did you mean "{guess}"?' if guess else ""
            raise ValueError(f"{shown(value)} is not {what}{hint}") from None

    return Annotated[kind, WrapValidator(check)]


def one_of(choices: Collection[str], what: str = "") -> Any:
    return wanted(Literal[*choices], what or f"one of {', '.join(choices)}", choices)


def whole(least: int, most: int) -> Any:
    bounded = Annotated[int, Field(strict=True, ge=least, le=most)]
    return wanted(bounded, f"a whole number from {least} to {most}")


def or_word(word: str, kind: Any) -> Any:
    def check(value: object, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return word if value == word else validate(value)
        except ValidationError as error:
            raise ValueError(f'{reason(error)}, nor "{word}"') from None

    return Annotated[kind, WrapValidator(check)]


def some(kind: Any) -> Any:
    """One value or a list of them, always kept as a list."""

    def check(value: object, validate: ValidatorFunctionWrapHandler) -> Any:
        if value == []:
            raise ValueError("the list is empty; fill it or leave the key out")
        try:
            return validate(value if isinstance(value, list) else [value])
        except ValidationError as error:
            raise ValueError(reason(error)) from None

    return Annotated[list[kind], WrapValidator(check)]


def _amount(value: object) -> str:
    if type(value) is int and abs(value) < 10**MAX_DIGITS:
        value = str(value)
    elif isinstance(value, Decimal) and abs(value.adjusted()) < 2 * MAX_DIGITS:
        value = format(value, "f")
    if not isinstance(value, str):
        raise ValueError(f"{shown(value)} is not an amount such as 2.50")
    return money_text(parse_money(value))


def _positive(value: object) -> str:
    if (amount := _amount(value)) == "0":
        raise ValueError(f"{shown(value)} is not above zero")
    return amount


def _percent(value: object) -> str:
    if Decimal(percent := _amount(value)) > 100:
        raise ValueError(f"{shown(value)} is not a percentage from 0 to 100")
    return percent


def _stakes(written: str) -> str:
    low, high = written.split("/")
    return f"{_amount(low.strip())}/{_amount(high.strip())}"


def _odds(value: object) -> str:
    """`7`, `1.5` or `"3:2"`, always kept in the last form."""
    if value == "push":
        return "0:1"
    winnings, stake = value.split(":") if isinstance(value, str) and ":" in value else (value, 1)
    won, staked = Fraction(_amount(winnings)), Fraction(_positive(stake))
    return f"{won.numerator * staked.denominator}:{won.denominator * staked.numerator}"


def _moment(value: object) -> str:
    """A date, or a time in UTC, in ISO 8601."""
    if isinstance(value, str):
        value = (datetime if len(value) > 10 else date).fromisoformat(value)
    if isinstance(value, datetime):
        value = value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)
    if not isinstance(value, date):
        raise ValueError("not a date")
    return value.isoformat()


_Code = Annotated[str, Field(pattern="^[A-Za-z]{3}$"), AfterValidator(str.upper)]

FLAG: Final = wanted(StrictBool, "true or false (without quotes)")
TEXT: Final = wanted(Annotated[str, Field(pattern=r"\S")], "some text in quotes")
RULE_ID: Final = wanted(
    Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")],
    'an id such as "self-excluded"',
)
DURATION: Final = wanted(
    Annotated[str, Field(pattern=r"^[0-9]{1,4} (minute|hour|day|week)s?$")],
    'a length of time such as "12 hours" or "7 days"',
)
AMOUNT: Final[Any] = Annotated[str, PlainValidator(_amount)]
POSITIVE: Final[Any] = Annotated[str, PlainValidator(_positive)]
PERCENT: Final[Any] = Annotated[str, PlainValidator(_percent)]
STAKES: Final = wanted(Annotated[str, AfterValidator(_stakes)], 'a pair of stakes such as "0.50/1"')
ODDS: Final = wanted(Annotated[str, PlainValidator(_odds)], 'odds such as 7, "3:2" or "push"')
MOMENT: Final = wanted(Annotated[str, PlainValidator(_moment)], "a date such as 2024-03-31")
CURRENCY: Final = wanted(
    Literal[CHIPS, PLAY_MONEY] | _Code, 'a currency code such as "USD", "chips" or "play"'
)
