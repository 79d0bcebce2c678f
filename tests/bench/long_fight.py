"""What a long history costs: storage, and the time of an action and its undo."""

from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

from ..server import HttpTab

REPEATS = 100


@dataclass
class Result:
    megabytes: float
    timings: dict[str, tuple[float, float]]


def measure(server, folder):
    database = Path(folder) / "referee.sqlite3"
    long = _endless(server)
    before = database.stat().st_size
    _play(long, 1000)
    megabytes = (database.stat().st_size - before) / 1e6
    _play(long, 5000 - long.version)
    short = _endless(server)
    _play(short, 50 - short.version)
    # Alternating, so that the machine's moods fall on both alike.
    laps = {(do, tab): [] for do in ("accept", "undo") for tab in (short, long)}
    for _ in range(REPEATS):
        for do, tab in laps:
            start = perf_counter()
            assert tab.send(do) == 200
            laps[do, tab].append(1000 * (perf_counter() - start))
    names = {"action": "accept", "undo": "undo"}
    timings = {
        name: (median(laps[do, short]), median(laps[do, long])) for name, do in names.items()
    }
    return Result(megabytes, timings)


def _endless(server):
    """The skirmish, with hit points enough that nobody falls."""
    tab = HttpTab(server.demo("--figures", "25"))
    for side in ("party", "horde"):
        assert tab.send("quick", q=f"{side} =9999") == 200
    return tab


def _play(tab, actions):
    for _ in range(actions):
        assert tab.send("accept") == 200
