import pytest

from ..web.conftest import _database_and_seeded_dice  # noqa: F401
from .keeper import Keeper


@pytest.fixture
def keeper(client):
    """A campaign with Aude, an archer of 12 hit points, and Mordo, a magic-user of 6."""
    keeper = Keeper(client)
    keeper.add("Aude", max_hp=12, missile="longbow", armor_class="leather")
    keeper.add("Mordo", max_hp=6, spells="Sleep, Sleep, Light")
    return keeper
