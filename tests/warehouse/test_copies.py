"""Several records of one hand are one hand, with all that they know."""

import json

import pytest

from ingest.cards import cards_text
from ingest.copies import merge
from ingest.events import DEAL
from ingest.model import TOURNAMENT_CHIPS
from ingest.read import hand_texts_of, read_hand_text
from tests.ingest.stars_hands import HOLDEM
from tests.ingest.test_pokernow import ANA, GAME, export, log
from tests.outside import CORPUS, needs_corpus
from tests.warehouse.support import command, contents, counts, hand, lines, rows, run
from warehouse.database import Database
from warehouse.evidence.verify import verify
from warehouse.pipeline import audit_bytes
from warehouse.queries.hand import open_hand
from warehouse.queries.scope import Scope

ANAS = HOLDEM
BOS = HOLDEM.replace("Dealt to ana [Ah Kh]", "Dealt to bo [8c 4d]")
SEATS = "SELECT player, cards, is_hero FROM seats ORDER BY seat"
BOTH = [("ana", "Ah Kh", True), ("bo", "8c 4d", True), ("cy", "Qc Qd", False)]


def send(database, *texts):
    files = [(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
    return audit_bytes(database, files)


def dealt(database, scope):
    with database.read() as connection:
        actions = open_hand(connection, scope, "pokerstars", "9001").detail.actions
    return {one.player: one.cards for one in actions if one.action == "deal"}


def test_two_friends_copies_give_both_their_cards_in_either_order(database, tmp_path):
    digest = send(database, ANAS).digest
    assert counts(send(database, BOS)) == (0, 1, 0)
    assert rows(database, SEATS) == BOTH
    assert rows(database, "SELECT copy_of FROM texts ORDER BY hand_key") == [(None,), (1,)]
    assert dealt(database, Scope()) == {"ana": "Ah Kh", "bo": "8c 4d"}
    assert dealt(database, Scope("pokerstars", "bo")) == {"ana": "?? ??", "bo": "8c 4d"}
    assert dealt(database, Scope("pokerstars", "cy")) == {"ana": "?? ??", "bo": "?? ??"}

    reverse = Database(tmp_path / "reverse.duckdb")
    assert counts(send(reverse, BOS, ANAS, BOS + "\n")) == (1, 2, 0)
    merged = contents(database)
    assert contents(reverse) == merged
    for name in ("reaudit", "rebuild"):
        assert command(database, name).exit_code == 0
        assert contents(database) == merged
    assert verify(database, digest).problems == verify(reverse).problems == []


def test_a_finding_keeps_its_id_and_decision_when_a_copy_names_the_hero(database):
    short = ("ana: bets $4", "ana: bets $0.40")
    send(database, ANAS.replace(*short).replace("ana", "Hero"))
    assert rows(database, "SELECT player FROM players WHERE NOT is_person") == [("Hero",)]
    ids = rows(database, "SELECT finding_id FROM findings ORDER BY ALL")
    command(database, "triage", *(one for (one,) in ids), "--set", "confirmed")
    assert ids
    assert send(database, BOS.replace(*short)).errors == 0
    command(database, "reaudit")
    assert rows(database, SEATS) == BOTH
    assert rows(database, "SELECT player FROM players WHERE NOT is_person") == []
    confirmed = "SELECT finding_id FROM findings WHERE status = 'confirmed' ORDER BY ALL"
    assert rows(database, confirmed) == ids


def test_a_hand_caught_inside_its_summary_is_made_whole(database, tmp_path):
    whole = ANAS.replace("cy: shows [Qc Qd]", "cy: mucks hand").replace("showed [Qc", "mucked [Qc")
    half = whole[: whole.index("Seat 1", whole.index("SUMMARY"))]
    assert counts(send(database, half)) == (1, 0, 0)
    assert rows(database, SEATS)[2] == ("cy", "", False)
    assert counts(send(database, whole, half + "\n")) == (0, 2, 0)
    assert rows(database, SEATS)[2] == ("cy", "Qc Qd", False)
    [(key, text)] = rows(database, "SELECT hand_key, text FROM hands JOIN texts USING (hand_key)")
    assert (key, text.strip()) == (1, whole.strip())

    reverse = Database(tmp_path / "reverse.duckdb")
    send(reverse, whole, half)
    assert contents(reverse) == contents(database)


def test_a_copy_that_gives_a_player_other_cards_conflicts(database):
    assert counts(send(database, BOS, ANAS, BOS.replace("8c 4d", "8c 5d"))) == (1, 1, 1)
    assert rows(database, "SELECT rule FROM findings") == [("conflicting-record",)]


def test_a_card_that_two_friends_both_hold_is_found(database):
    assert send(database, ANAS, BOS.replace("8c 4d", "8c Kh")).errors == 1
    assert rows(database, "SELECT rule FROM findings") == [("duplicate-card",)]


@pytest.mark.parametrize("masks", [("Ac", "9s"), ("9s", "Ac")])
def test_cards_that_one_log_masks_come_from_the_other(masks):
    first, second = (
        next(hand_texts_of(lines(hand(1)).replace(json.dumps(card), '"??"'))) for card in masks
    )
    events = merge(read_hand_text(first), [second]).events
    assert [cards_text(one.cards) for one in events if one.kind == DEAL] == ["Ac Kd", "9s 9d"]


@needs_corpus
def test_a_hand_in_two_formats_is_one_hand(database):
    summary = run(database, CORPUS.parent / "cases" / "open-formats" / "twice")
    assert (counts(summary), summary.errors) == ((1, 1, 0), 0)
    assert rows(database, "SELECT count(*) FROM texts") == [(2,)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_tournament_that_only_one_format_marks_is_no_conflict(database, order):
    logged = log(f"The player {ANA} is in the tournament.\n{GAME}")
    for text in (logged, export())[::order]:
        assert send(database, text).set_aside == 0
    sql = "SELECT currency, tournament <> '' FROM hands WHERE hand_id = 'first'"
    assert rows(database, sql) == [(TOURNAMENT_CHIPS, True)]
