"""Values kept from one request to the next, in the caches that the settings name and limit."""

from typing import Any, Generic, TypeVar

from django.core.cache import caches
from django.core.cache.backends.locmem import LocMemCache

Value = TypeVar("Value")


class Kept(Generic[Value]):
    """A typed way into one cache. Its values are shared between threads, so never change one.

    No writer clears it, so a key or its value must say all that the value was made from.
    """

    def __init__(self, alias: str) -> None:
        self._alias = alias

    def get(self, key: object) -> Value | None:
        value: Value | None = caches[self._alias].get(key)
        return value

    def put(self, key: object, value: Value) -> None:
        caches[self._alias].set(key, value)


class Unpickled(LocMemCache):
    """A backend that keeps the value itself: to pickle a battle takes longer than its action does.

    Nothing expires, and any hashable key will do.
    """

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self._cache.get(key, default)  # type: ignore[attr-defined]

    def set(self, key: Any, value: Any, timeout: Any = None, version: int | None = None) -> None:
        with self._lock:  # type: ignore[attr-defined]
            self._set(key, value, None)  # type: ignore[attr-defined]
