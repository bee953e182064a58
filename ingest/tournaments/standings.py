"""A summary's list of entries, as one result for its owner and one for each other finisher."""

from ingest.sites import OWNER_NAMES
from ingest.tournaments.result import Result


def owner_and_others(
    blank: Result, entries: list[Result], name: str, place: int | None
) -> tuple[Result, list[Result]]:
    """`name` and `place` are what the summary says of its owner, if anything.

    If he cannot be told from others who share his place, he has no name, but has their prize.
    """
    players = _by_player(entries)
    if name in players:
        likely = [name]
    elif place is not None:
        likely = [one.player for one in entries if one.place == place]
        likely = [one for one in likely if one in OWNER_NAMES] or likely
    else:
        likely = [one for one in OWNER_NAMES if one in players and not name]
    if len(likely) == 1:
        own = players.pop(likely[0])._replace(player=name or likely[0])
    else:
        alike = {players[one]._replace(player="") for one in likely}
        own = (alike.pop() if len(alike) == 1 else blank)._replace(player=name, place=place)
    return own._replace(own=True), [one for one in players.values() if one.place is not None]


def _by_player(entries: list[Result]) -> dict[str, Result]:
    grouped: dict[str, list[Result]] = {}
    for one in entries:
        grouped.setdefault(one.player, []).append(one)
    return {name: _together(his) if his[1:] else his[0] for name, his in grouped.items()}


def _together(his: list[Result]) -> Result:
    """His place is his best, unless he is still playing."""
    best = min(his, key=lambda one: one.place or 0)
    count = max(len(his), *[one.entries for one in his])
    prize = None if best.prize is None else sum([one.prize or 0 for one in his])
    return best._replace(entries=count, prize=prize)
