"""A table's text as people save it, made ready for DuckDB."""

import csv
import re
from contextlib import suppress
from pathlib import Path
from typing import Final

from ingest.decoding import text_blocks
from ingest.documents import Document, documents
from ingest.limits import Refused
from mappings.mapping import MappingError

# Where a comma is the decimal mark, 1.250 is no plain number, and so stays text.
_DECIMAL_COMMA: Final = re.compile(r'[;\t]"?-?\d+,\d+"?[;\t\n]|;[1-9]\d{0,2}\.\d{3}[;\n]')


def _delimiter_of(text: str) -> str:
    return max(",;\t|", key=text.count)


def ragged_row(copy: str) -> str:
    """DuckDB says only that a file is no CSV, and not where."""
    with open(copy, encoding="utf-8", newline="") as stream:
        delimiter = _delimiter_of(stream.read(1 << 16))
        stream.seek(0)
        rows, line, width = csv.reader(stream, delimiter=delimiter, strict=True), 1, 0
        with suppress(csv.Error):
            for row in rows:
                width = width or len(row)
                if row and len(row) != width:
                    return f"{line}: the header has {width} cells, but this row has {len(row)}"
                line = rows.line_num + 1
    return f"{line}: this row is not CSV; look for a stray quotation mark"


def copy_as_utf8(file: Path, copy: str) -> str:
    """Returns the marks between its cells and within its numbers, as options for `read_csv`."""
    delimiter, point = "", "."
    try:
        with file.open("rb") as stream, open(copy, "w", encoding="utf-8", newline="") as out:
            for document in documents(Document(file.name, stream, None)):
                for block in text_blocks(document):
                    delimiter = delimiter or _delimiter_of(block)
                    if delimiter != "," and _DECIMAL_COMMA.search(block):
                        point = ","
                    out.write(block)
    except Refused as refusal:
        raise MappingError(f"{file}: {refusal}") from None
    return f"delim = '{delimiter}', decimal_separator = '{point}'"
