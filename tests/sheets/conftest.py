from ..web.conftest import _database_and_seeded_dice  # noqa: F401
