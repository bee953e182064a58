"""Hiding names: everyone gets an alias, and nothing that could name him is kept."""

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
        # Tables, tournaments and private rooms are often called after a host, who need not play.
        hand.table = hand.table and f"Table{self._number('table', site, hand.table)}"
        if hand.tournament:
            hand.tournament = str(self._number("tournament", site, hand.tournament))
        if not is_known_site(site):
            hand.site = f"Site{self._number('site', '', site)}"
        if not hand.hand_id.isdecimal() or any(name in hand.hand_id for name in names):
            hand.hand_id = as_number(play_id(hand, str(hand.number)))
        return aliases

    def _number(self, kind: str, site: str, name: str) -> int:
        numbers = self._numbers[kind]
        return numbers.setdefault((site, name), len(numbers) + 1)
