"""A table of a database is replaced only by its successor, and nothing that the user has added goes with it."""

import random
import shutil
import sqlite3
import warnings
from contextlib import closing
from dataclasses import replace

import pytest
from pages import ROOT, ROWS, page, table
from tables import make, random_table

import wrapper


def sheet(source, *rows, columns=("Farm", "Sheep")):
    return make(columns, *rows, title="Flocks", source=source)


NORTH, SOUTH, EAST = (sheet(f"{name}.html", [name, "1"]) for name in ("north", "south", "east"))
LATER = sheet("north.html", ["north", "2"])


@pytest.fixture
def database(tmp_path):
    class Database:
        path = tmp_path / "farms.db"

        def write(self, tables, **options):
            """Gives the warnings."""
            with warnings.catch_warnings(record=True, action="always") as caught:
                wrapper.write(tables, self.path, **options)
            return [str(one.message) for one in caught]

        def ask(self, query):
            with closing(sqlite3.connect(self.path)) as connection, connection:
                return connection.execute(query).fetchall()

        def tables(self):
            names = self.ask("SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'Flocks%'")
            return {name: self.ask(f"SELECT * FROM {name}") for (name,) in names}

    return Database()


def test_a_merge_replaces_only_one_whose_pages_it_all_holds(database):
    assert database.write(wrapper.merge([NORTH])) == database.write(wrapper.merge([SOUTH, LATER])) == []
    assert list(database.tables()) == ["Flocks"]
    assert "written as 'Flocks_2'" in database.write(wrapper.merge([SOUTH, EAST]))[0]
    assert [[row[0] for row in rows] for rows in database.tables().values()] == [["south", "north"], ["south", "east"]]


def test_a_join_replaces_only_the_same_join(database):
    database.write(NORTH)
    for left, right in ((NORTH, SOUTH), (NORTH, EAST), (LATER, SOUTH)):
        database.write(wrapper.join(left, right, "Farm", how="left"))
    assert {name: rows[0][1] for name, rows in database.tables().items()} == {
        "Flocks": "1",
        "Flocks_2": "2",
        "Flocks_3": "1",
    }


@pytest.mark.parametrize("given", ["-", "/dev/stdin"])
def test_a_piped_page_replaces_no_other(run, database, given):
    for rows in (ROWS, ROWS[:2], ROWS):
        run("extract", given, "-o", database.path, input=page(table(rows=rows, caption="Flocks")).encode())
    assert {name: len(rows) for name, rows in database.tables().items()} == {"Flocks": 3, "Flocks_2": 2}


def test_indexes_and_triggers_outlive_a_new_version_and_do_not_fire(database):
    database.write(NORTH)
    database.ask("CREATE TABLE log (farm)")
    database.ask("CREATE UNIQUE INDEX mine ON Flocks (Farm)")
    database.ask("CREATE TRIGGER audit AFTER DELETE ON flocks BEGIN INSERT INTO log VALUES (old.Farm); END")
    assert database.write(LATER, types=True) == []
    assert (database.tables(), database.ask("SELECT * FROM log")) == ({"Flocks": [("north", 2)]}, [])
    with pytest.raises(wrapper.OutputError, match="UNIQUE"):
        database.write(sheet("north.html", ["a", "1"], ["a", "2"]))
    assert (
        "columns that this one lacks"
        in database.write(sheet("north.html", ["a", "1"], columns=["Holding", "Sheep"]))[0]
    )
    database.ask("DELETE FROM Flocks")
    assert database.ask("SELECT * FROM log") == [("north",)]


@pytest.mark.parametrize(
    "change",
    ["ALTER TABLE Flocks ADD checked", "UPDATE Flocks SET Sheep = '7'", "INSERT INTO Flocks VALUES ('west', '3')"],
)
def test_a_table_that_the_user_has_changed_is_kept(database, change):
    database.write(NORTH)
    database.ask(change)
    mine = database.tables()
    assert bool(database.write(NORTH)) != change.startswith("ALTER")
    assert "'Flocks' that was changed since it was written" in database.write(LATER)[0]
    assert database.tables() == mine | {"Flocks_2": [("north", "2")]}


def test_whatever_was_written_is_known_again(database):
    chance = random.Random(3)
    texts = ["1", "-0.0", "2.50", "", "2031-05-04", "a\0b", 'say "no"', "é 表 😀"]
    for _ in range(60):
        one = random_table(chance, chance.sample(texts, 2))
        said = database.write(replace(one, title="Flocks", source="a.html"), types=chance.random() < 0.7)
        assert not any("already has" in text for text in said)


@pytest.mark.parametrize("release", ["1.1", "1.2"])
@pytest.mark.parametrize("has_column", [False, True])
def test_a_table_of_an_earlier_release_is_replaced_unless_it_has_gained_a_column(database, release, has_column):
    shutil.copy(ROOT / "tests/released" / release / "farms.db", database.path)
    if has_column:
        database.ask("ALTER TABLE Flocks ADD checked")
    database.write(LATER)
    kept = {"Flocks": [("north", "1", None)], "Flocks_2": [("north", "2")]}
    assert database.tables() == (kept if has_column else {"Flocks": [("north", "2")]})
