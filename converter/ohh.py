"""A hand as Open Hand History."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Final

import msgspec

from audit.engine.pot_replay import PotReplay
from converter import chips, refusals
from converter.cards import by_street, deal_to_everyone, drop_assumed_shows, known
from converter.tables import Heading, site_title, table_size
from ingest import events as ev
from ingest.cards import Cards, card_text
from ingest.conversion_note import note_of
from ingest.events import NOBODY, Event
from ingest.identity import opening_stacks
from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, TOURNAMENT_CHIPS, UNSTATED, Hand
from ingest.money import to_decimal
from ingest.readers.ohh.table import currency_of
from ingest.sites import site_name
from poker.games import STUD_GAMES

Fields = dict[str, object]

_GAME_TYPES: Final = {
    "holdem": "Holdem", "omaha": "Omaha", "5-card-omaha": "Omaha", "6-card-omaha": "Omaha",
    "omaha-hilo": "OmahaHiLo", "5-card-omaha-hilo": "OmahaHiLo", "stud": "Stud",
    "stud-hilo": "StudHiLo", "five-card-draw": "Draw",
}  # fmt: skip
_BET_TYPES: Final = {NO_LIMIT: "NL", POT_LIMIT: "PL", FIXED_LIMIT: "FL"}
_CURRENCIES: Final = {"play": "PPC", "tournament": "T$", "chips": ""}
_ACTIONS: Final = {
    ev.FOLD: "Fold", ev.FORFEIT: "Fold", ev.CHECK: "Check", ev.CALL: "Call", ev.BET: "Bet",
    ev.RAISE: "Raise", ev.BRING_IN: "Post SB", ev.ANTE: "Post Ante", ev.SMALL_BLIND: "Post SB",
    ev.BIG_BLIND: "Post BB", ev.POST: "Post Extra Blind", ev.STRADDLE: "Straddle",
    ev.DEAD_BLIND: "Post Dead", ev.DEAL: "Dealt Cards", ev.SHOW: "Shows Cards",
    ev.MUCK: "Mucks Cards", ev.HOUSE_MONEY: "Added To Pot",
}  # fmt: skip
_BONUSES: Final = (ev.SIDE_PAYMENT, ev.JACKPOT, ev.PROMOTION)
_encode: Final = msgspec.json.Encoder(decimal_format="number").encode


def write(hand: Hand, replay: PotReplay | None, heading: Heading) -> str:
    if hand.game not in _GAME_TYPES or hand.limit not in _BET_TYPES:
        raise refusals.refuse_game(hand, _GAME_TYPES)
    refusals.refuse_events(hand, (ev.FORFEIT, ev.HOUSE_MONEY, ev.CASH_OUT, *_BONUSES))
    refusals.refuse_early_forfeit(hand)
    refusals.refuse_house_stakes(hand)
    refusals.refuse_reruns(hand, boards=False)
    refusals.refuse_protection(hand)
    refusals.require_money(hand)
    assert replay is not None  # only a cancelled hand has none
    chips.name_wagers(hand)
    chips.separate_awards(hand, replay)
    drop_assumed_shows(hand)
    if hand.game in STUD_GAMES:  # whose streets and faces are told only by counting the cards
        deal_to_everyone(hand, NOBODY)
    fields = _heading(hand, heading) | {
        "players": _players(hand),
        "rounds": _rounds(hand),
        "pots": [_pot(hand)],
        "handaudit": note_of(
            hand,
            _stakes_as_read(hand),
            site=site_name(hand.site),
            game="" if "card-omaha" in hand.game else hand.game,
            currency=currency_of(_currency(hand)),
            tournament=hand.tournament,
            hero=None if hand.hero == NOBODY else hand.seats[hand.hero].number,
        ),
    }
    return msgspec.json.format(_encode({"ohh": fields}), indent=2).decode() + "\n\n"


def _stakes_as_read(hand: Hand) -> dict[str, int]:
    """The standard has no field for a bring-in or for fixed bets."""
    blind = hand.stakes.big_blind  # none in stud
    bets = {"small_bet": blind, "big_bet": 2 * blind} if hand.limit == FIXED_LIMIT else {}
    return {"bring_in": 0, **bets}


def _currency(hand: Hand) -> str:
    return _CURRENCIES.get(hand.currency, hand.currency)


def _heading(hand: Hand, heading: Heading) -> Fields:
    stakes = hand.stakes
    low, high = stakes.small_blind, stakes.big_blind
    if hand.game in STUD_GAMES:
        low, high = stakes.small_bet, stakes.big_bet
    fields: Fields = {
        "spec_version": "1.4.6",
        "internal_version": "1.4.6",
        "site_name": site_title(hand.site),
        "network_name": site_title(hand.site),
        "tournament": hand.currency == TOURNAMENT_CHIPS,
        "game_number": hand.hand_id,
        "table_name": hand.table,
        "table_size": table_size(hand, heading),
        "game_type": _GAME_TYPES[hand.game],
        "bet_limit": {"bet_type": _BET_TYPES[hand.limit], "bet_cap": to_decimal(stakes.cap)},
        "currency": _currency(hand),
        "dealer_seat": 0 if hand.button == UNSTATED else hand.button,
        "small_blind_amount": to_decimal(low),
        "big_blind_amount": to_decimal(high),
        "ante_amount": to_decimal(stakes.ante),
        "flags": ["Run_It_Twice"] if any(event.run for event in hand.events) else [],
    }
    if hand.started_at is not None:
        fields["start_date_utc"] = datetime.fromtimestamp(hand.started_at, UTC)
    if hand.currency == TOURNAMENT_CHIPS:
        fields["tournament_info"] = {"tournament_number": hand.tournament} | _buy_in(heading)
    if hand.hero != NOBODY:
        fields["hero_player_id"] = hand.hero
    return fields


def _buy_in(heading: Heading) -> Fields:
    if not heading.buy_in:
        return {}
    prizes, *bounty, fee = heading.buy_in
    return {
        "currency": _CURRENCIES.get(heading.currency, heading.currency),
        "buyin_amount": to_decimal(prizes),
        "bounty_fee_amount": to_decimal(sum(bounty)),
        "fee_amount": to_decimal(fee),
    }


def _players(hand: Hand) -> list[Fields]:
    stacks = opening_stacks(hand)
    return [
        {"id": at, "seat": seat.number, "name": seat.name, "starting_stack": to_decimal(stacks[at])}
        | ({} if seat.dealt_in else {"is_sitting_out": True})
        for at, seat in enumerate(hand.seats)
    ]


def _rounds(hand: Hand) -> list[Fields]:
    rounds: list[tuple[str, Cards, list[Event]]] = []
    before, *streets = by_street(hand.events)
    for part in streets:
        name = part[0].name
        if name == "draw":  # the standard has no discards, and so no place for the new cards
            part = [event for event in part if event.kind != ev.DEAL]
        elif name == "postdraw" and rounds and rounds[-1][0] == "draw":
            before = rounds.pop()[2]
        board = [card for one in part if one.kind == ev.BOARD and not one.run for card in one.cards]
        rounds.append((name, tuple(board), before + part))
        before = []
    last = len(rounds) - any(name == "showdown" for name, _, _ in rounds[-1:])
    rounds[last:last] = _reruns(hand)
    return [
        {"id": at, "street": name.capitalize()}
        | ({"cards": _names(cards)} if cards else {})
        | {"actions": _actions(events, hand.game in STUD_GAMES)}
        for at, (name, cards, events) in enumerate(rounds)
    ]


def _reruns(hand: Hand) -> list[tuple[str, Cards, list[Event]]]:
    rounds: list[tuple[str, Cards, list[Event]]] = []
    for run in sorted({event.run for event in hand.events} - {0}):
        cards = tuple(card for event in hand.events if event.run == run for card in event.cards)
        streets = {"flop": cards[:-2], "turn": cards[-2:-1], "river": cards[-1:]}
        rounds += [(name, dealt, []) for name, dealt in streets.items() if dealt]
    return rounds


def _actions(events: list[Event], every_deal: bool) -> list[Fields]:
    actions: list[Fields] = []
    deals: dict[int, Cards] = {}
    for event in events:
        if event.kind == ev.DEAL:
            deals[event.player] = deals.get(event.player, ()) + event.cards + event.up
    for event in events:
        kind, cards = event.kind, known(event.cards)
        if kind == ev.TIMEOUT:
            kind = ev.FOLD if event.name == "fold" else ev.CHECK
        elif kind == ev.DEAL:
            cards = deals.pop(event.player, ())
            if not (cards if every_deal else known(cards)):
                continue
        if kind not in _ACTIONS:
            continue
        action: Fields = {"action_number": len(actions) + 1}
        if event.player != NOBODY:
            action["player_id"] = event.player
        action |= {"action": _ACTIONS[kind], "amount": to_decimal(event.amount)}
        actions.append(action | ({"cards": _names(cards)} if cards else {"is_allin": event.all_in}))
    return actions


def _pot(hand: Hand) -> Fields:
    """Records seldom say which pot an award came from, so all make one."""
    pot: Fields = {"number": 0, "amount": to_decimal(hand.stated_pot)}
    if chips.is_rake_known(hand):
        pot["rake"] = to_decimal(chips.total_of(hand, ev.RAKE))
    pot["jackpot"] = to_decimal(chips.total_of(hand, ev.FEE))
    wins = [_win(hand, player) for player in range(len(hand.seats))]
    return pot | {"player_wins": [win for win in wins if win]}


def _win(hand: Hand, player: int) -> dict[str, int | Decimal]:
    amounts = {
        "win_amount": chips.total_of(hand, ev.AWARD, player),
        "cashout_amount": chips.total_of(hand, ev.CASH_OUT, player),
        "bonus_amount": sum(chips.total_of(hand, kind, player) for kind in _BONUSES),
    }
    if amounts["bonus_amount"] < 0:
        raise refusals.CannotHold("what a player pays outside the pot")
    paid = {key: to_decimal(amount) for key, amount in amounts.items() if amount}
    return {"player_id": player, "win_amount": 0, **paid} if paid else {}


def _names(cards: Cards) -> list[str]:
    return [card_text(card) for card in cards]
