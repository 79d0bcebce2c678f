"""Copies of the database: one before each upgrade, and one on each day that the app is started."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

KEPT = 10  # of each kind


def take_those_due() -> None:
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        return  # a new database has nothing to lose
    now = datetime.now(UTC)
    _take("daily", f"{now:%Y-%m-%d}")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        _take("before-upgrade", f"{now:%Y-%m-%d-%H%M%S}")


def _take(kind: str, when: str) -> None:
    folder = Path(settings.DATA_DIR) / "backups"
    copy = folder / f"{kind}-{when}.sqlite3"
    if copy.exists():
        return
    folder.mkdir(exist_ok=True)
    # Under another name until it is whole, so that half a copy never passes for a backup.
    unfinished = folder / "unfinished"
    unfinished.unlink(missing_ok=True)
    with closing(sqlite3.connect(unfinished)) as target:
        connection.connection.backup(target)
    unfinished.replace(copy)
    for old in sorted(folder.glob(f"{kind}-*.sqlite3"))[:-KEPT]:
        old.unlink()
