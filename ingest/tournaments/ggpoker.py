"""GGPoker's summaries. They name no site, and what the owner received includes his bounties."""

from typing import Final

from ingest.model import HERO
from ingest.tournaments.prices import priced, rewarded
from ingest.tournaments.result import Result
from ingest.tournaments.summary_text import NUMBER, buy_in, find, number, started

TITLE: Final = r"^Tournament #(\d{1,20}), "


def read(text: str) -> list[Result]:
    own = priced(Result("ggpoker", find(TITLE, text), own=True), buy_in(text))._replace(
        player=find(r"^\d+\w\w ?: ([^,\n]+)", text) or HERO,
        name=find(r"^Tournament #\d+, (.+), ", text),
        started_at=started(text, "UTC"),
        entrants=number(rf"^{NUMBER} Players", text),
        entries=1 + (number(rf"You made {NUMBER} re-entr", text) or 0),
        place=number(rf"^You finished (?:the tournament )?in {NUMBER}", text),
    )
    received = find(r"received a total of (.+?)\.?$", text)
    received = received or find(r"^\d+\w\w ?: [^,\n]+, (.+)", text)
    return [rewarded(own, received) if received else own]
