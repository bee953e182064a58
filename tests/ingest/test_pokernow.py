"""PokerNow's log and export, on an invented game."""

import csv
import io
import json

import pytest
from typer.testing import CliRunner

from handaudit.cli import build
from ingest.identity import same_play
from ingest.money import UNIT
from ingest.read import hand_texts_of, read_hand_text
from tests.ingest.support import audit_all, errors, fuzz, inferred, verdicts

ANA, BO, CY = '"ana @ id-a"', '"bo, "the" @ home @ id-b"', '"cy @ id_c"'
BO_NAME = 'bo, "the" @ home'
GAME = f"""\
The game's small blind was changed from 10 to 1.
The game's big blind was changed from 20 to 2.
-- starting hand #1 (id: first)  (No Limit Texas Hold'em) (dealer: {ANA}) --
Player stacks: #1 {ANA} (100) | #2 {BO} (100) | #4 {CY} (100)
Your hand is A♠, 10♠
{BO} posts a small blind of 1
{CY} posts a big blind of 2
{ANA} raises to 6
{BO} folds
{CY} calls 6
Flop:  [A♦, 7♣, 2♥]
{CY} checks
{ANA} checks
Turn: A♦, 7♣, 2♥ [9♦]
{CY} checks
{ANA} checks
River: A♦, 7♣, 2♥, 9♦ [4♣]
{CY} checks
{ANA} checks
{CY} shows a K♥, K♣.
{ANA} shows a A♠, 10♠.
{ANA} collected 13 from pot with Pair, A's (combination: A♠, A♦, 10♠, 9♦, 7♣)
-- ending hand #1 --
Game Config Changes|* Bomb Pot: off » on|* Double Board: off » on
The admin updated the player {CY} stack from 94 to 150.
-- starting hand #2 (id: second)  (No Limit Texas Hold'em) (dealer: {BO}) --
Player stacks: #1 {ANA} (107) | #2 {BO} (99) | #4 {CY} (150)
{BO} posts a bet of 4 (bomb pot bet)
{CY} calls 4 (bomb pot bet)
{ANA} calls 4 (bomb pot bet)
Flop:  [3♦, 8♣, J♥]
Flop (second board):  [5♦, 5♣, Q♥]
{CY} bets 103 and go all in
{ANA} folds
{BO} folds
Uncalled bet of 103 returned to {CY}
{CY} collected 12 from pot
-- ending hand #2 --
{ANA} paid 5 for the 7-2 bounty to {CY}
{CY} collected 5 from the 7-2 bounty"""


def log(game=GAME, delimiter=",", oldest_first=False, day=1):
    rows = [
        (entry.replace("|*", "\n*"), f"2025-03-0{day}T20:00:{n // 3:02}.000Z", 174085920000000 + n)
        for n, entry in enumerate(game.split("\n"))
    ]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerows([("entry", "at", "order"), *(rows if oldest_first else rows[::-1])])
    return file.getvalue()


def export(call=6):
    def board(turn, *cards):
        return {"type": 9, "turn": turn, "run": 1, "cards": cards}

    checks = [{"type": 0, "seat": 4}, {"type": 0, "seat": 1}]
    events = [
        {"type": 3, "seat": 2, "value": 1}, {"type": 2, "seat": 4, "value": 2},
        {"type": 8, "seat": 1, "value": 6}, {"type": 11, "seat": 2},
        {"type": 7, "seat": 4, "value": call},
        board(1, "Ad", "7c", "2h"), *checks, board(2, "9d"), *checks, board(3, "4c"), *checks,
        {"type": 15}, {"type": 12, "seat": 4, "cards": ["Kh", "Kc"]},
        {"type": 10, "seat": 1, "value": 7 + call, "cards": ["As", "Ts"]},
    ]  # fmt: skip
    hand = {
        "id": "first", "handVersion": 2, "number": "1", "gameType": "th", "cents": False,
        "smallBlind": 1, "bigBlind": 2, "dealerSeat": 1, "startedAt": 1740859200000,
        "players": [
            {"id": "id-a", "seat": 1, "name": "ana", "stack": 100, "hand": ["As", "Ts"]},
            {"id": "id-b", "seat": 2, "name": BO_NAME, "stack": 100},
            {"id": "id_c", "seat": 4, "name": "cy", "stack": 100},
        ],
        "events": [{"at": 1740859200000, "payload": event} for event in events],
    }  # fmt: skip
    return json.dumps({"playerId": "id-a", "gameId": "game", "hands": [hand]}, indent=1)


def findings_of(text, tmp_path):
    (tmp_path / "log.csv").write_text(text, encoding="utf-8")
    arguments = ["check", str(tmp_path / "log.csv"), "--format", "jsonl", "--jobs", "1"]
    lines = CliRunner().invoke(build(("check", "audit")), arguments).stdout.splitlines()
    return [(f["rule"], f["severity"]) for line in lines for f in json.loads(line)["findings"]]


def test_a_log_gives_its_hands_oldest_first_with_their_nets_and_owner():
    first, second = audit_all(log())
    assert (first.verdict, second.verdict) == ("clean", "clean")
    assert first.net == {"ana": 7 * UNIT, BO_NAME: -UNIT, "cy": -6 * UNIT}
    assert second.net == {"ana": -9 * UNIT, BO_NAME: -4 * UNIT, "cy": 13 * UNIT}
    assert (first.hand.hero, inferred(first)) == (0, ["owner-from-cards"])


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("oldest_first", [False, True])
def test_a_spreadsheet_may_save_it_again(delimiter, oldest_first):
    saved = log(GAME, delimiter, oldest_first).replace("\n", "\r\n").encode("utf-8-sig")
    assert verdicts(saved) == verdicts(log())


@pytest.mark.parametrize("oldest_first", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "rule", "quoted"),
    [
        ("calls 6", "calls 5", "call-wrong-amount", "calls 5"),
        ("big blind of 2", "big blind of 3", "blind-wrong", "big blind of 3"),
        ("K♥, K♣", "K♥, 7♣", "duplicate-card", "K♥, 7♣"),
        (f"{ANA} collected 13", f"{CY} collected 13", "wrong-winner", "collected 13"),
        (f"{BO} folds\n{CY} calls 6", f"{CY} calls 6\n{BO} folds", "out-of-turn", "calls 6"),
        (f"{CY} calls 4", f"{CY} calls 3", "ante-wrong", "calls 3"),
    ],
)
def test_tampering_is_found_at_its_line(old, new, rule, quoted, oldest_first):
    text = log(GAME.replace(old, new), oldest_first=oldest_first)
    lines = {found: line for outcome in audit_all(text) for found, _, line in errors(outcome)}
    assert quoted in text.split("\n")[lines[rule] - 1]


def test_stacks_are_followed_through_recorded_changes(tmp_path):
    assert findings_of(log(), tmp_path) == []
    unrecorded = GAME.replace("from 94 to 150", "from 94 to 140")
    assert findings_of(log(unrecorded), tmp_path) == [("stack-discontinuity", "error")]


def test_hands_with_no_id_differ_between_logs_but_not_between_downloads():
    old = GAME.replace(" (id: first)", "").replace(" (id: second)", "")
    early = old[: old.index("Flop:  [3")]

    def ids(text):
        return [read_hand_text(one).hand_id for one in hand_texts_of(text)]

    assert ids(log(early)) == ids(log(old))
    assert len(set(ids(log(old) + log(old, day=2)))) == 4
    assert [outcome.verdict for outcome in audit_all(log(early))] == ["clean", "truncated"]


def test_the_export_tells_the_same_hand_as_the_log():
    (exported,), logged = audit_all(export()), audit_all(log())[0]
    assert (exported.verdict, exported.net) == ("clean", logged.net)
    assert exported.hand.hand_id == logged.hand.hand_id
    assert same_play(exported.hand, logged.hand)


def test_a_finding_in_the_export_cites_its_event():
    text = export(call=5)
    ((rule, player, line),) = errors(audit_all(text)[0])
    assert (rule, player) == ("call-wrong-amount", "cy")
    assert '"type": 7' in text.split("\n")[line]


def test_moved_columns_are_named():
    (outcome,) = audit_all(log().replace("entry,at,order", "order,entry,at"))
    assert "columns have been moved" in outcome.reason


@pytest.mark.parametrize(
    ("title", "game"),
    [("Omaha Hi", "omaha"), ("Omaha 5 Hi", "5-card-omaha"),
     ("Omaha 5 Hi/Lo 8 or Better", "5-card-omaha-hilo")],
)  # fmt: skip
def test_the_header_names_the_game(title, game):
    text = log(GAME.replace("No Limit Texas Hold'em", f"Pot Limit {title}"))
    assert audit_all(text)[1].hand.game == game


def test_damage_never_crashes():
    fuzz([log(), log(oldest_first=True), export()], 300)
