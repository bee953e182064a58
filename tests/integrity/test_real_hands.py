"""Professionals' hands with every card known: honest as they are, and with a cheat planted."""

import polars as pl
import pytest

from ingest.cards import parse_cards
from ingest.events import DEAL
from tests.integrity import planted
from tests.integrity.rooms import leads_in, merit
from tests.outside import CORPUS, needs_corpus
from tests.warehouse.support import run
from warehouse.database import Database
from warehouse.queries.play import seats_and_events
from warehouse.sql import Where

pytestmark = needs_corpus


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("real") / "audit.duckdb")
    run(database, *sorted(CORPUS.glob("pokerstars/flop/pluribus-[49]*.txt")))
    with database.read() as connection:
        return seats_and_events(connection, Where())


def test_professionals_get_no_lead(real):
    assert leads_in(*real) == set()


@pytest.mark.parametrize(
    ("cheat", "test"),
    [(planted.worse_start_folds, "card-sharing"), (planted.never_bet_at_each_other, "soft-play")],
)
def test_two_who_play_as_a_team_do(real, cheat, test):
    pair = ("Bill", "Pluribus")
    assert leads_in(real[0], cheat(*real, pair)) == {(test, *pair)}


def test_one_who_is_given_the_best_start_in_every_third_hand_does(real):
    seats, events = real
    cards = events["cards"].to_list()
    his = dict(seats.filter(player="Pluribus").select("hand_key", "seat_index").rows())
    deals = events.with_row_index().filter(pl.col("hand_key") % 3 == 0, kind=DEAL)
    for key, rows, actors in deals.group_by("hand_key").agg("index", "actor").rows():
        own = rows[actors.index(his[key])]
        best = max(rows, key=lambda row: merit(list(parse_cards(cards[row]))))
        cards[own], cards[best] = cards[best], cards[own]
    leads = leads_in(seats, events.with_columns(cards=pl.Series(cards)))
    assert leads == {("favoured-player", "Pluribus")}
