"""Saying where a campaign’s file is damaged."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from referee.rules.model.refusals import Refusal

NEWER = "was made by a newer Mmmmmm! Referee. Upgrade this one, and import it again."


class Newer(Exception):
    pass


@contextmanager
def damage_in(where: str) -> Iterator[None]:
    """Parts are checked by putting them to use, and so a fault may show as any error."""
    try:
        yield
    except Newer:
        raise Refusal(f"That file {NEWER}") from None
    except Exception as error:
        said = isinstance(error, Refusal | msgspec.ValidationError)
        cause = str(error).rstrip(".")[:200] if said else "its parts do not agree"
        raise Refusal(f"That campaign file is damaged in {where}: {cause}.") from None


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)
