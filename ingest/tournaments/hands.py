"""What a tournament's hand says beside its play: who finished, won a bounty or bought chips."""

import re
from typing import Final

from ingest.hand_text import HandText
from ingest.model import Hand
from ingest.money import CENT, money_text
from ingest.tournaments.headers import headed
from ingest.tournaments.prices import money, rewarded
from ingest.tournaments.result import IN_HEADER, Result

# By the format: a line with none of these needs no closer look, and most hands have no such line.
_ENDS: Final = ["finished ", "wins the tou"]
_STARS: Final = [*_ENDS, "limina", "and receives ", " wins a"]
_MARKS: Final = {"pokerstars": _STARS, "bovada": ["Ranking", "Prize ", "BOUNTY", "ebuy", "Addon"]}
_TRANSLATED: Final = [*_STARS, "o torneio", "el torneo"]
_FINISHED: Final = re.compile(
    r"(?:finished(?: the tournament)?|(?:terminou|[Aa]cabou) o torneio|ha finalizado el torneo)"
    r"(?: (?:in|em|en)(?: [a-zó]+){0,2} (\d{1,7})(?:\S{0,3} (?:place|lugar|puesto))?)?(.*)"
)
_RECEIVED: Final = re.compile(r" (?:and|e|y) (?:ha )?rec\w+ (.+?)(?: - .*|\.)?")
_WON: Final = re.compile(
    r"(?:wins the tournament|(?:ganha|ganhou|vence) o torneio|gana el torneo)(.*)"
)
_SEAT_WON: Final = re.compile(r"wins (an? .{0,80}(?:entry|ticket|seat).*?)\.?")
_BOUNTY: Final = re.compile(
    r"wins (?:the )?(.+?)(?: bounty)? for (?:eliminating|splitting).*|BOUNTY PRIZE \[(.+)\]"
)
_SHARED_BOUNTY: Final = re.compile(r"(.+) split the (.+?) bounty for eliminating .*")
_REBUY: Final = re.compile(
    r"(?:re-?buys|takes the add-on) and receives .+? for (.+)|(?:Rebuyin|Addon|(Double) rebuys) .*"
)
_RANKING: Final = re.compile(r"Ranking (\d{1,7})")
_PRIZE: Final = re.compile(r"Prize (?:Cash \[(.+)\]|(.+))")
_OWN_LINE: Final = re.compile(r"[^:]{1,30}\[ME\] ?: ")  # Bovada's, behind a position


def results_in(hand: Hand, hand_text: HandText) -> list[Result]:
    """One for each player whose own history it is, and for anybody else of whom it has news."""
    blank = headed(hand, hand_text)
    heroes = [hand.seats[index].name for index in [hand.hero, *hand.other_heroes] if index >= 0]
    if blank.own:
        name = heroes[0] if heroes else ""
        return [blank._replace(player=name, source=IN_HEADER, started_at=hand.started_at)]
    at = hand.started_at
    results = {name: blank._replace(player=name, own=True, started_at=at) for name in heroes}
    lines = _marked_lines(hand_text.text, hand_text.form)
    if lines:
        names = [seat.name for seat in hand.seats if seat.is_person() or seat.name in heroes]
        for name, news in _said_of(sorted(names, key=len, reverse=True), lines):
            after = _with_news(
                results.get(name) or blank._replace(player=name, started_at=at), news
            )
            if after is not None:
                results[name] = after
    return list(results.values())


def _marked_lines(text: str, form: str) -> list[str]:
    lines: dict[int, str] = {}
    for mark in _MARKS.get(form, _TRANSLATED if form.startswith("pokerstars") else _ENDS):
        at = text.find(mark)
        while at >= 0:
            start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at) + 1 or len(text)
            lines[start] = text[start:end]
            at = text.find(mark, end)
    return [lines[start] for start in sorted(lines)]


def _said_of(names: list[str], lines: list[str]) -> list[tuple[str, str]]:
    """Each line that begins with a player's name, as that name and the rest."""
    found: list[tuple[str, str]] = []
    for raw in lines:
        line = raw.lstrip(" \t>").rstrip()
        own, shared = _OWN_LINE.match(line), _SHARED_BOUNTY.fullmatch(line)
        if own is not None and "[ME]" in names:
            found.append(("[ME]", line[own.end() :]))
        elif shared is not None and set(shared[1].split(", ")) <= set(names):
            found += _shares(shared[1].split(", "), shared[2])
        else:
            for name in names:
                if line.startswith((f"{name} ", f"Player {name} ")):
                    found.append((name, line.partition(f"{name} ")[2]))
                    break
    return found


def _shares(names: list[str], bounty: str) -> list[tuple[str, str]]:
    """Who gets an odd cent is not said, so nobody does."""
    found = money(bounty)
    if found is None:
        return []
    share = found[0] // len(names) // CENT * CENT
    return [(name, f"wins {money_text(share)} for splitting it") for name in names]


def _with_news(result: Result, news: str) -> Result | None:
    """None if the line has none."""
    if finished := _FINISHED.fullmatch(news):
        return _finish(result, int(finished[1]) if finished[1] else None, finished[2])
    if won := _WON.fullmatch(news):
        return _finish(result, 1, won[1] or " for a prize that is not stated")
    if ranked := _RANKING.fullmatch(news):
        return _finish(result, int(ranked[1]), "")
    if prize := _PRIZE.fullmatch(news):
        return rewarded(result, prize[1] or prize[2])
    if seat := _SEAT_WON.fullmatch(news):
        return rewarded(result, seat[1])
    if (bounty := _BOUNTY.fullmatch(news)) and (paid := money(bounty[1] or bounty[2])):
        earlier, currency = result.bounties or 0, result.currency or paid[1]
        return result._replace(knockout=True, bounties=earlier + paid[0], currency=currency)
    if bought := _REBUY.fullmatch(news):
        price, before = money(bought[1] or ""), result.rebuy_cost
        cost = None if price is None or before is None else before + price[0]
        return result._replace(rebuys=result.rebuys + (2 if bought[2] else 1), rebuy_cost=cost)
    return None


def _finish(result: Result, place: int | None, rest: str) -> Result:
    """A place with nothing after it is out of the money. Other words leave the prize unknown."""
    result = result._replace(entries=1, place=place)
    received = _RECEIVED.fullmatch(rest)
    if received is not None:
        return rewarded(result, received[1])
    unknown = rest.strip(".") or place is None or result.other_prize
    return result if unknown else rewarded(result, "")
