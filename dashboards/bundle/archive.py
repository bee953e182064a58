"""A bundle as one zip: its pages, the same facts as data, the original texts and checksums."""

import hashlib
import io
import stat
from collections.abc import Iterator
from itertools import chain
from typing import Any, Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pydantic_core import to_json

from audit.version import VERSION
from dashboards.bundle.contents import Bundle, Entry
from dashboards.bundle.pages import assets, pages
from warehouse.queries.records import FindingDetail

CHECKSUMS: Final = "SHA256SUMS"


def zipped(bundle: Bundle) -> bytes:
    stream, sums = io.BytesIO(), []
    with ZipFile(stream, "w") as archive:

        def add(name: str, data: bytes) -> None:
            member = ZipInfo(name, bundle.made_at.timetuple()[:6])
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data, ZIP_DEFLATED)

        for name, data in chain(pages(bundle), _records(bundle), assets()):
            add(name, data)
            sums.append(f"{hashlib.sha256(data).hexdigest()}  {name}\n")
        add(CHECKSUMS, "".join(sums).encode())
    return stream.getvalue()


def _records(bundle: Bundle) -> Iterator[tuple[str, bytes]]:
    manifest = {
        "version": VERSION,
        "made_at": bundle.made_at,
        "digest": bundle.digest,
        "for_player": bundle.scope.player,
        "hands": list(map(_listed, bundle.entries)),
    }
    yield "manifest.json", _json(manifest)
    if bundle.lead:
        yield "lead.json", _json(bundle.lead)
    for name, book in bundle.rulebooks.items():
        yield name, _json(book)
    for entry in bundle.entries:
        findings = [FindingDetail(**dict(finding)) for finding in entry.hand.findings]
        hand = entry.hand.model_dump(mode="json") | {"findings": findings}  # with their histories
        yield f"{entry.folder}/hand.json", _json(hand)
        if (exhibit := entry.exhibit).ledger:
            books = {
                "entries": exhibit.ledger,
                "payments": exhibit.payments,
                "decided": exhibit.rulings,
            }
            yield f"{entry.folder}/ledger.json", _json(books)
        for name, copy in entry.originals.items():
            yield name, copy.text.encode()


def _listed(entry: Entry) -> dict[str, Any]:
    return {
        "site": entry.hand.site,
        "hand_id": entry.hand.hand_id,
        "verdict": entry.hand.verdict,
        "folder": entry.folder,
        "rulebook": entry.rulebook,
        "judged_by_version": entry.exhibit.version,
        "originals": [
            {"name": name} | copy.model_dump(exclude={"text"})
            for name, copy in entry.originals.items()
        ],
    }


def _json(value: object) -> bytes:
    return to_json(value, indent=2) + b"\n"
