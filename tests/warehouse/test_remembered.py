from tests.warehouse.support import numbered, run, write
from warehouse.database import Database
from warehouse.remembered import remembered


def ask(database, sql, *parameters):
    with database.read() as connection:
        return remembered(connection, sql, parameters)


def test_an_answer_lasts_until_something_is_stored(database, tmp_path):
    sql = "SELECT count(*) AS hands, uuid() AS asked FROM hands WHERE hand_key >= ?"
    run(database, write(tmp_path / "one.jsonl", numbered(1)))
    [first] = ask(database, sql, 0)
    ask(database, sql, 0)[0].clear()
    assert ask(database, sql, 0) == [first]
    assert ask(database, sql, 99)[0]["hands"] == 0

    other = Database(tmp_path / "other.duckdb")
    other.create()
    assert ask(other, sql, 0)[0]["hands"] == 0

    run(database, write(tmp_path / "two.jsonl", numbered(2)))
    assert ask(database, sql, 0)[0]["hands"] == 2


def test_what_changes_outside_the_chain_is_read_every_time(database):
    database.create()
    for table in ("notes", "joined_names"):
        sql = f"SELECT count(*), uuid() FROM {table}"
        assert ask(database, sql) != ask(database, sql)
