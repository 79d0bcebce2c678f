import pytest
from django.core.cache import cache

from referee import ledger

from ..factories import FightFactory
from .tab import Tab


@pytest.fixture(autouse=True)
def _database_and_seeded_dice(db):
    ledger.generator.seed(1)
    cache.clear()


@pytest.fixture
def tab(client):
    return Tab(client, FightFactory())
