import csv
import io

import pytest

from tests.ledger.support import FORMULA, due, entries, rule
from warehouse.errors import BadEntry
from warehouse.ledger import payments_file

REFERENCE = "PAY-00000000000000AB-1"


def read(data):
    return payments_file.read("payments.csv", io.BytesIO(data))


def test_the_file_runs_no_formula_and_reads_back(database):
    rule(database, "confirmed")
    data = payments_file.written(entries(database, "to-pay"))
    listed = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert {row["player"] for row in listed} == {"bo", f"'{FORMULA}"}
    assert read(data) == due(database)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('reference,hand_id,amount\r\n{},1.2E+17,"$1,234.50"\r\n,,\r\nTotal,,1234.5\r\n', "utf-8"),
        ("sep=;\nAmount;player;Reference;paid on\n1.234,5;José;{};01.03.25\n", "cp1252"),
        ("reference;amount\n{};1234,50 €\n", "utf-8-sig"),
        ("March\n\nreference\tplayer\tamount\r\n{}\t玩家\t1234.5\r\n", "utf-16"),
        ('"reference","amount"\r"{}","1234,5"\r', "ascii"),
    ],
)
def test_a_spreadsheet_may_save_it_its_own_way(text, encoding):
    assert read(text.format(REFERENCE).encode(encoding)) == [(REFERENCE, 12_345_000)]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "no row of headings"),
        (b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "save the payments file as CSV"),
        (b"reference,amount\nPAY-1,four\n", "line 2: 'four' is not an amount"),
        (b"reference,amount\nPAY-1\n", "line 2"),
    ],
)
def test_what_cannot_be_read_is_named(data, why):
    with pytest.raises(BadEntry, match=why):
        read(data)
