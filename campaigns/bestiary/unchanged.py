"""Skipping a read of the database when nothing at all has been written since the last."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, cast

from django.db import connection

Found = TypeVar("Found")


def until_a_write(read: Callable[[int], Found]) -> Callable[[int], Found]:
    """Remember the last campaign's answer until this or any other connection writes."""
    last = threading.local()  # each thread has its own connection, with its own counts

    @wraps(read)
    def remembered(campaign: int) -> Found:
        if connection.in_atomic_block:  # what it sees may yet be rolled back
            return read(campaign)
        stamp = (campaign, *_writes())
        if getattr(last, "stamp", None) != stamp:
            last.found = read(campaign)
            last.stamp = stamp
        return cast(Found, last.found)

    return remembered


def _writes() -> tuple[object, ...]:
    """The connection, SQLite's mark of the others' commits, and its count of this one's changes."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT data_version, total_changes() FROM pragma_data_version")
        return connection.connection, *cursor.fetchone()
