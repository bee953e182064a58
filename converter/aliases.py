"""Hiding names: everyone gets an alias, and nothing that could name him is kept."""

import re
from collections import defaultdict

from converter.tables import as_number
from ingest import events as ev
from ingest.identity import play_id
from ingest.model import Hand
from ingest.sites import is_known_site


class Aliases:
    """One file's. They are numbered as they first appear, so a number says nothing of a name."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, dict[tuple[str, str], int]] = defaultdict(dict)
        self._sites: dict[str, str] = {}

    def hide(self, hand: Hand) -> dict[str, str]:
        """Change the hand. Returns each name's alias."""
        site = hand.site
        names = [seat.name for seat in hand.seats]
        names += [event.backer_name for event in hand.events if event.backer_name]
        aliases = {name: f"Anon{self._number('player', site, name)}" for name in names}
        for seat in hand.seats:
            seat.anonymous = not seat.is_person()
            seat.name = aliases[seat.name]
        for event in hand.events:
            event.row_id = ""
            event.backer_name = aliases.get(event.backer_name, "")
            if event.kind == ev.CANCEL:
                event.name = ""
        # Tables and tournaments are often called after a host, who need not be in this hand.
        hand.table = hand.table and f"Table{self._number('table', site, hand.table)}"
        if hand.tournament:
            hand.tournament = str(self._number("tournament", site, hand.tournament))
        if not is_known_site(site) and any(_holds(site, name) for name in names):
            self._sites.setdefault(site, f"Site{len(self._sites) + 1}")
        hand.site = self._sites.get(site, site)
        if not hand.hand_id.isdecimal() or any(name in hand.hand_id for name in names):
            hand.hand_id = as_number(play_id(hand, str(hand.number)))
        return aliases

    def _number(self, kind: str, site: str, name: str) -> int:
        numbers = self._numbers[kind]
        return numbers.setdefault((site, name), len(numbers) + 1)


def _holds(text: str, name: str) -> bool:
    """Whether the name stands in it, and is not just some letters of a longer word."""
    return re.search(rf"(?<![^\W\d_]){re.escape(name)}(?![^\W\d_])", text, re.I) is not None
