"""Values kept from one request to the next. All are safe to lose.

Django's own caches will not do: to pickle a battle takes longer than its action does.
"""

from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar, cast

from django.apps import apps

from .apps import RefereeConfig

Value = TypeVar("Value")

_putting = Lock()


class Kept(Generic[Value]):
    """A typed way into one of the app's shelves, which holds the values last put on it.

    They are shared between threads, so never change one. No writer clears a shelf, so a key or its
    value must say all that the value was made from.
    """

    def __init__(self, shelf: str, most: int) -> None:
        self._name, self._most = shelf, most

    def get(self, key: Hashable) -> Value | None:
        return self._shelf().get(key)

    def put(self, key: Hashable, value: Value) -> None:
        shelf = self._shelf()
        with _putting:
            shelf.pop(key, None)  # so that it goes last
            shelf[key] = value
            if len(shelf) > self._most:
                del shelf[next(iter(shelf))]

    def _shelf(self) -> dict[Hashable, Value]:
        return cast(RefereeConfig, apps.get_app_config("referee")).shelves[self._name]
