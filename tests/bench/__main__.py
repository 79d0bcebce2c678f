"""The speed targets: `uv run python -m tests.bench`. docs/speed.md has the method."""

import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from ..browser import chromium
from ..server import Server
from . import forecast, journal, key_to_paint, long_fight, solver

SIZES = (25, 200, 2000)
BENCH_SERVER = (sys.executable, "-m", "tests.bench.serve")
missed = []


def report(what, value, unit, target=None):
    verdict = (
        "" if target is None else f"  (target {target}: {'met' if value <= target else 'MISSED'})"
    )
    print(f"{what:58} {value:8.2f} {unit}{verdict}", flush=True)
    if target is not None and value > target:
        missed.append(what)


def peak_megabytes(server):
    with Path(f"/proc/{server.process.pid}/status").open() as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def in_the_browser(browser):
    with TemporaryDirectory() as folder, Server(folder).start(BENCH_SERVER) as server:
        url = server.demo("--figures", "25")
        report("first load at 25 figures", key_to_paint.kilobytes(browser, url), "KB", 200)
        for groups in ("collapsed", "expanded"):
            medians = {}
            for size in SIZES:
                timing = key_to_paint.measure(browser, server, size, groups == "expanded")
                medians[size], name = timing.median, f"{size} figures, {groups}"
                report(f"{name}: empty swap", timing.baseline, "ms")
                report(
                    f"{name}: median of {timing.count} actions",
                    timing.median,
                    "ms",
                    {25: 50, 200: 80}.get(size),
                )
                report(f"{name}: 95th percentile", timing.slow, "ms")
                target = {25: 2, 200: 3}.get(size)
                report(f"{name}: against the swap", timing.median / timing.baseline, "x", target)
                report(
                    f"{name}: with an instant server", timing.browser_only / timing.baseline, "x"
                )
            report(f"2000 figures against 200, {groups}", medians[2000] / medians[200], "x", 10)
        if sys.platform == "linux":
            report("server's peak memory", peak_megabytes(server), "MB", 200)


def over_a_long_fight():
    with TemporaryDirectory() as folder, Server(folder).start() as server:
        result = long_fight.measure(server, folder)
    report("stored by 1,000 actions at 25 figures", result.megabytes, "MB", 5)
    for kind, (early, late) in result.timings.items():
        report(f"{kind} 50", early, "ms")
        report(f"{kind} 5,000 against {kind} 50", late / early, "x", 1.2)


with sync_playwright() as playwright:
    browser = chromium.launch(playwright)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}, "
          f"Chromium {browser.version}")  # fmt: skip
    in_the_browser(browser)
over_a_long_fight()
for part in (solver, forecast, journal):
    for row in part.measure():
        report(*row)
sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
