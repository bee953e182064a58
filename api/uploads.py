"""Working through uploaded files on threads of their own, so that other requests go on."""

import asyncio
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Final

from fastapi import UploadFile

from api.context import Service
from audit.check import check_hand_texts
from audit.rulebooks import Rulebooks
from audit.verdict import verdict_line
from ingest.chunks import chunks, hand_texts
from ingest.sources import Opened, Source, is_litter
from warehouse.pipeline import audit_sources
from warehouse.queries.scope import Scope
from warehouse.runs import Summary

LONGEST_NAME: Final = 255
_BLOCK: Final = 1 << 18

# Further uploads wait their turn on disk, which bounds memory however many arrive.
_importer = ThreadPoolExecutor(1, "import")
_checkers = ThreadPoolExecutor(2, "check")


def _sources(files: Sequence[UploadFile]) -> list[Source]:
    named = [((upload.filename or "upload")[-LONGEST_NAME:], upload.file) for upload in files]
    return [
        Opened(name.encode(errors="replace").decode(), stream)
        for name, stream in named
        if not is_litter(name)
    ]


async def import_files(service: Service, scope: Scope, files: Sequence[UploadFile]) -> Summary:
    scope.require_auditor("import hands")
    sources = _sources(files)
    names = [source.name for source in sources]
    run = _importer.submit(audit_sources, service.database, sources, names, service.options)
    return await asyncio.wrap_future(run)


async def check_files(
    service: Service, scope: Scope, files: Sequence[UploadFile]
) -> Iterator[bytes]:
    """The verdicts as a JSON page. They wait on disk, since an archive can hold millions."""
    sources = _sources(files)
    work = _checkers.submit(_checked, sources, service.rulebooks(scope))
    return _blocks(await asyncio.wrap_future(work))


def _checked(sources: list[Source], rulebooks: Rulebooks) -> IO[bytes]:
    found = (one for source in sources for chunk in chunks(source) for one in hand_texts(chunk))
    page = tempfile.SpooledTemporaryFile(_BLOCK)  # noqa: SIM115
    page.write(b'{"items": [')
    for index, verdict in enumerate(check_hand_texts(found, rulebooks)):
        page.write((b"," if index else b"") + verdict_line(verdict).encode())
    page.write(b'], "next": null}')
    page.seek(0)
    return page


def _blocks(page: IO[bytes]) -> Iterator[bytes]:
    with page:
        while block := page.read(_BLOCK):
            yield block
