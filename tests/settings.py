"""The product's settings, kept away from the user's own data folder."""

import os
from tempfile import TemporaryDirectory

_folder = TemporaryDirectory(prefix="referee-tests-", ignore_cleanup_errors=True)
os.environ["REFEREE_DATA_DIR"] = _folder.name

from referee.settings import *  # noqa: E402, F403

# A test's own database need not outlive a power cut. Real servers use the product's settings.
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
# Otherwise every test's client would begin by listing the static files.
WHITENOISE_AUTOREFRESH = True
