"""Amounts and payments as they are typed in a command or sent by a form."""

from ingest.money import parse_money
from warehouse.errors import BadEntry
from warehouse.ledger.payments import Shown


def amount_in(text: str) -> int:
    text = text.strip().replace("−", "-")
    try:
        size = parse_money(text[1:] if text.startswith(("-", "+")) else text)
    except ValueError as error:
        raise BadEntry(f"{error}; write one such as 8.55") from None
    return -size if text.startswith("-") else size


def named_amount(text: str) -> tuple[str, int]:
    name, equals, amount = text.rpartition("=")
    if not equals:
        raise BadEntry(f"{text[:60]} needs its amount, as in {text[:60]}=8.55")
    return name, amount_in(amount)


def shown_in(text: str) -> Shown:
    return Shown(*named_amount(text))
