"""Whether this is the compiled build, where a loop over characters beats most library calls."""

from typing import Final

from ingest import events

COMPILED: Final = not events.__file__.endswith(".py")
