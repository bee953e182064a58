"""What the readers of TOML, JSON and XML share: giving up on a hand, and typed values."""

from decimal import Decimal
from typing import Final

from ingest.hand_text import TRUNCATED, UNREADABLE, UNSUPPORTED, HandText, SetAside
from ingest.model import Hand
from ingest.money import MAX_DIGITS, PLACES, UNIT, parse_money
from ingest.read import set_aside
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.text_reader import Truncated, Unsupported

Fields = dict[str, object]

_QUOTED: Final = 160
_TOO_LARGE: Final[int] = 10**MAX_DIGITS
_FLOAT_DIGITS: Final = 15
_FLOAT_ERROR: Final = Decimal("1e-8")
_MOST_WINNERS: Final = 9


class DocumentReader:
    """A subclass supplies `build`, which raises as a TextReader's methods do."""

    def __init__(self, hand_text: HandText, site: str) -> None:
        self.hand_text = hand_text
        self.builder = HandBuilder(site, hand_text.line)
        self.hand = self.builder.hand
        self.reading = ""  # the part of the document to quote if it is not understood

    def build(self) -> Hand:
        raise NotImplementedError

    def read(self) -> Hand | SetAside:
        try:
            return self.build()
        except ValueError as error:
            return self._give_up(error)

    def _give_up(self, error: ValueError) -> SetAside:
        verdict, reason = UNREADABLE, str(error)
        if isinstance(error, Unsupported):
            verdict = UNSUPPORTED
        elif isinstance(error, Truncated):
            verdict = TRUNCATED
        elif self.reading:
            reason += f': "{self.reading[:_QUOTED]}"'
        return set_aside(self.hand, verdict, reason, self.builder.line)


def money_of(value: object, key: str) -> int:
    """An unsigned amount, parsed as an integer or a Decimal."""
    if value is None:
        raise ValueError(f"{key} is missing")
    if isinstance(value, int) and not isinstance(value, bool) and 0 <= value < _TOO_LARGE:
        return value * UNIT
    if isinstance(value, Decimal) and value.is_finite() and 0 <= value < _TOO_LARGE:
        return _decimal_money(value.copy_abs(), key)
    raise ValueError(f"{key} must be an amount from 0 up, of at most {MAX_DIGITS} digits")


def _decimal_money(value: Decimal, key: str) -> int:
    nearest = round(value, PLACES)
    if nearest != value and not _is_float_noise(value):
        raise ValueError(f"{key} is finer than {PLACES} decimal places, and is never rounded")
    return parse_money(format(nearest, "f"))


def _is_float_noise(value: Decimal) -> bool:
    """How binary arithmetic writes a sum, 0.30000000000000004, or a share, 33.33333333333333."""
    wholes = [value * winners for winners in range(1, _MOST_WINNERS + 1)]
    return len(value.as_tuple().digits) >= _FLOAT_DIGITS and any(
        [abs(round(whole, PLACES) - whole) < _FLOAT_ERROR for whole in wholes]
    )


def text_of(value: object) -> str:
    """A name or a number as text; empty for anything else."""
    if isinstance(value, str):
        return value
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else ""


def list_of(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        raise ValueError(f"{key} is missing" if value is None else f"{key} must be a list")
    return value


def number_of(value: object, key: str) -> int:
    """A seat number or the like. Some writers put it in quotes, or end it in `.0`."""
    digits = (str(value) if isinstance(value, Decimal) else text_of(value)).removesuffix(".0")
    if digits.isascii() and digits.isdigit() and len(digits) <= 6:
        return int(digits)
    raise ValueError(f"{key} must be a whole number from 0 to 999,999")
