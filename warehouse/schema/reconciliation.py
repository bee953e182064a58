"""The daily reconciliation's SQL, which the view and the report share."""

from typing import Final

from ingest.events import KIND_NAMES
from ingest.model import AWARDS, BUY_INS, RAKE_STATED
from warehouse.schema import script
from warehouse.sql import Sql, Where, bind

# Its first `?` is the hands, each with its `day`. The second is a condition that their seats pass.
QUERY: Final = script("reconciliation").format(
    AWARDS=AWARDS,
    BUY_INS=BUY_INS,
    RAKE_STATED=RAKE_STATED,
    **{name: kind for kind, name in enumerate(KIND_NAMES)},
)

_BY_DAY: Final = """SELECT *, (
    timezone(coalesce(getvariable('timezone'), 'UTC'), timezone('UTC', started_at))
        - coalesce(getvariable('day_ends')::INTERVAL, INTERVAL 0 HOURS)
)::DATE AS day FROM standing_hands"""

VIEW: Final = (
    f"CREATE OR REPLACE VIEW reconciliation AS {bind(QUERY, Sql(_BY_DAY, []), Where()).text};"
)
