import os

import pytest


def pytest_sessionfinish(session):
    """In CI every tool is installed, so a skip there means that something went unchecked."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("REFEREE_NO_SKIPS") and reporter.stats.get("skipped"):
        reporter.write_line("\nREFEREE_NO_SKIPS is set, and tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
