"""The formats that can be read: each form's name, and the module whose `parse` reads it."""

from typing import Final

READERS: Final = {
    "pokerstars": "ingest.readers.pokerstars",
    "pokerstars-es": "ingest.readers.pokerstars.translated",
    "pokerstars-pt": "ingest.readers.pokerstars.translated",
    "pokerstars-ru": "ingest.readers.pokerstars.translated",
    "fulltilt": "ingest.readers.fulltilt",
    "ggpoker": "ingest.readers.ggpoker",
    "winamax": "ingest.readers.winamax",
    "partypoker": "ingest.readers.partypoker",
    "pacific": "ingest.readers.pacific",
    "ipoker": "ingest.readers.ipoker",
    "bovada": "ingest.readers.bovada",
    "winning": "ingest.readers.winning",
    "winning-old": "ingest.readers.winning_old",
    "kingsclub": "ingest.readers.kingsclub",
    "coinpoker": "ingest.readers.coinpoker",
    "betonline": "ingest.readers.betonline",
    "sealswithclubs": "ingest.readers.sealswithclubs",
    "pokernow-csv": "ingest.readers.pokernow.csv_log",
    "pokernow-json": "ingest.readers.pokernow.json_hand",
    "phh": "ingest.readers.phh",
    "ohh": "ingest.readers.ohh",
    "table-log": "ingest.readers.table_log",
}
