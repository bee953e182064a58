"""What to simulate: a run's options, and the tables that they come to."""

from typing import Final, NamedTuple
from zlib import crc32

from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, SPREAD_LIMIT, Stakes
from ingest.money import CENT, UNIT
from poker.games import DRAW, GAMES, STUD, ULTIMATE, Game
from poker.ranking.kinds import OMAHA, SHORT_DECK

HOUSE_GAMES: Final = ("stud", "stud-hilo", "blind-draw", "ultimate-holdem")
LIMITS: Final = (FIXED_LIMIT, SPREAD_LIMIT, POT_LIMIT, NO_LIMIT)
TABLE_LOG: Final = "table-log"
PRETTY_LOG: Final = "pretty-log"  # a table log with each seat and event on a line of its own
POKERSTARS: Final = "pokerstars"
SITE: Final = "simulated"
ROOM_SITE: Final = "simulated-room"
ROOM_GAMES: Final = ("stud", "holdem", "ultimate-holdem")
ROOM_PLAYERS: Final = 30
FEWEST_SEATS: Final = 6  # at a table of any game
FIRST_DAY: Final = 1_736_121_600  # 2025-01-06, so that a seed gives the same files on any day

# Far above any number that PokerStars has reached, so no real hand shares an id with one of ours.
_FIRST_ID: Final = 900_000_000_000
_ENDINGS: Final = {TABLE_LOG: "jsonl", PRETTY_LOG: "json", POKERSTARS: "txt"}
_STAKE_LEVELS: Final = (1, 2, 4)
_BASIC_OPTIONS: Final = 10  # the fields of a Simulation, up to `faults`


class CannotSimulate(Exception):
    """The options ask for something that cannot be simulated or written."""


class Simulation(NamedTuple):
    games: tuple[str, ...] = HOUSE_GAMES
    hands: int = 1000  # of each game
    tables: int = 1  # of each game
    days: int = 7
    start: int = FIRST_DAY
    seed: int = 1
    limit: str = ""  # empty for each game's usual one
    rulebook: str = ""  # empty for the format's own
    form: str = TABLE_LOG
    faults: float = 0.0
    faults_per_hand: int = 1  # at most
    players: int = 0  # of a room; with none, each table has its own regulars
    cheats: tuple[tuple[str, float], ...] = ()  # in a room: each one's name and strength


class TablePlan:
    """One table. Its play depends on nothing else, so tables can be simulated side by side."""

    def __init__(self, simulation: Simulation, serial: int) -> None:
        place, number = divmod(serial, simulation.tables)
        share, extra = divmod(simulation.hands, simulation.tables)
        run = _run_number(simulation)
        self.simulation = simulation
        self.serial = serial
        self.game = GAMES[simulation.games[place]]
        self.as_text = simulation.form == POKERSTARS
        self.pretty = simulation.form == PRETTY_LOG
        self.site = POKERSTARS if self.as_text else ROOM_SITE if simulation.players else SITE
        self.rulebook = simulation.rulebook or (POKERSTARS if self.as_text else "house")
        self.limit = _limit_of(self.game, simulation.limit)
        self.stakes = _stakes(self.game, self.limit, _STAKE_LEVELS[number % len(_STAKE_LEVELS)])
        if self.as_text:
            self.stakes.chip = CENT
        self.seats = 8 if self.game.family == STUD else FEWEST_SEATS
        self.hands = share + (number < extra)
        self.days = simulation.days
        self.start = simulation.start
        self.faults = simulation.faults
        self.faults_per_hand = simulation.faults_per_hand
        self.seed = f"{simulation.seed} {self.game.name} {number}"
        self.file = f"{self.game.name}-{number + 1}.{_ENDINGS[simulation.form]}"
        # Runs with other options get other tables and ids, so that they can share a database.
        self.name = f"Simulated {self.game.name} {run}-{number + 1}"
        before = place * simulation.hands + number * share + min(number, extra)
        self.first_id = _FIRST_ID + run * 10_000_000 + before + 1

    def has_kills(self) -> bool:
        return self.game.name == "stud-hilo" and self.limit == FIXED_LIMIT and not self.as_text


def _run_number(simulation: Simulation) -> int:
    """Further options count only if one is used, so that adding one changes no hand's id."""
    basic = simulation[_BASIC_OPTIONS:] == Simulation()[_BASIC_OPTIONS:]
    return crc32(repr(simulation[: _BASIC_OPTIONS if basic else None]).encode()) % 9000


def table_plans(simulation: Simulation) -> list[TablePlan]:
    if simulation.players and simulation.form == POKERSTARS:
        raise CannotSimulate("a room is written as table logs; leave out --format")
    for name in simulation.games:
        if name not in GAMES:
            raise CannotSimulate(f"{name!r} is not a game; choose from {', '.join(GAMES)}")
    count = len(simulation.games) * simulation.tables
    plans = [TablePlan(simulation, serial) for serial in range(count)]
    if simulation.limit and all([plan.limit != simulation.limit for plan in plans]):
        titles = " or ".join([GAMES[name].title for name in simulation.games])
        raise CannotSimulate(f"there is no choice of limit in {titles}; leave out --limit")
    for plan in plans:
        if plan.as_text and not on_pokerstars(plan.game, plan.limit):
            played = f" with the limit {plan.limit!r}" if on_pokerstars(plan.game, "") else ""
            raise CannotSimulate(
                f"PokerStars does not deal {plan.game.title}{played}; "
                "choose another with --game or --limit, or write a table log"
            )
    return [plan for plan in plans if plan.hands]


def on_pokerstars(game: Game, limit: str) -> bool:
    if not game.pokerstars or limit == SPREAD_LIMIT:
        return False
    if game.family == STUD:
        return limit in ("", FIXED_LIMIT)
    return game.ranking is not SHORT_DECK or limit != FIXED_LIMIT


def _limit_of(game: Game, wanted: str) -> str:
    if game.family == ULTIMATE:
        return ""
    if game.blind_round:
        return SPREAD_LIMIT
    if wanted:
        return wanted
    if game.ranking is OMAHA:
        return POT_LIMIT
    if game.family == STUD:
        return FIXED_LIMIT
    single_lowball = game.ranking.lowball and game.street_names.count("draw") == 1
    return NO_LIMIT if game.family != DRAW or single_lowball else FIXED_LIMIT


def _stakes(game: Game, limit: str, level: int) -> Stakes:
    stakes = Stakes()
    bet = level * UNIT
    stakes.chip = 5 * CENT
    stakes.min_buy_in, stakes.max_buy_in = 20 * bet, 100 * bet
    if game.family == ULTIMATE:
        stakes.chip = 50 * CENT
        stakes.min_bet, stakes.max_bet = bet, 10 * bet
        stakes.min_buy_in, stakes.max_buy_in = 40 * bet, 300 * bet
        return stakes
    if game.blind_round:
        stakes.chip = 25 * CENT
        stakes.ante, stakes.min_bet, stakes.max_bet = UNIT, UNIT, 10 * UNIT
        stakes.min_buy_in, stakes.max_buy_in = 30 * UNIT, 200 * UNIT
        return stakes
    if limit == FIXED_LIMIT:
        stakes.small_bet, stakes.big_bet = bet, 2 * bet
        stakes.min_buy_in = 10 * bet
    elif limit == SPREAD_LIMIT:
        stakes.min_bet, stakes.max_bet = bet, 5 * bet
    elif game.family == STUD:
        stakes.min_bet = bet
    if game.family == STUD:
        stakes.ante, stakes.bring_in = bet // 10, bet * 3 // 10
    elif game.ranking is SHORT_DECK:
        stakes.ante = stakes.big_blind = bet
    else:
        stakes.small_blind, stakes.big_blind = bet // 2, bet
    return stakes


def least_bet(stakes: Stakes) -> int:
    return stakes.small_bet or stakes.min_bet or stakes.big_blind
