"""Databases of every stored format still open, and are copied before anything changes them."""

import html
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from ..server import ROOT, HttpTab, Server

SAVES = sorted((ROOT / "tests/saves").glob("*.sqlite3"))


@pytest.mark.parametrize("save", SAVES, ids=lambda path: path.stem)
def test_a_stored_database_opens_whole(tmp_path, save):
    """Fight 1 waits for damage, 2 has a distance, and 3 is a duel with a pick locked."""
    shutil.copy(save, tmp_path / "referee.sqlite3")
    with Server(tmp_path).start() as server:
        hit, far, duel = (HttpTab(f"{server.url}/fights/{pk}/") for pk in (1, 2, 3))
        assert "Overruled: Aude did not declare" in hit.get("log/")
        assert hit.send("accept", roll=1) == 200
        assert "12 against 6, a hit for 1" in hit.html
        assert "Ærith at 0″" in far.html and "Wolf 2: asleep" in far.get("log/")
        assert duel.send("accept", sword="swing high") == 200
        assert "Shield-bearer: swing high. Two-hander: swing high. Stopped." in html.unescape(
            duel.html
        )
        for tab in (hit, far, duel):
            log = tab.get("log/")
            undone = next(count for count in range(200) if tab.send("undo") != 200)
            assert undone > 3
            assert [tab.send("redo") for _ in range(undone)] == [200] * undone
            assert tab.get("log/") == log


def fights_in(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM referee_fight").fetchone()[0]


def test_one_backup_a_day_and_the_newest_ten_are_kept(tmp_path):
    server, folder = Server(tmp_path), tmp_path / "backups"
    server.run("demo")
    folder.mkdir()
    for day in range(10, 22):
        (folder / f"daily-2020-01-{day}.sqlite3").touch()
    for _ in range(2):
        server.run("demo")
    kept = sorted(folder.iterdir())
    assert (len(kept), kept[0].name, fights_in(kept[-1])) == (10, "daily-2020-01-13.sqlite3", 1)


def test_a_backup_before_migrating(tmp_path):
    server = Server(tmp_path)
    server.run("migrate", "campaigns", "0001", command=[sys.executable, "manage.py"])
    assert server.run("demo").returncode == 0
    (copy,) = (tmp_path / "backups").glob("before-upgrade-*")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT app FROM django_migrations").fetchall() == [("campaigns",)]
