"""The test suite's own machinery."""

import os
import subprocess
import sys

import pytest

from ..conftest import FEW_FILES
from ..server import ROOT, Server


def run(tmp_path, files, **variables):
    """This suite's hooks and options, on some files that each skip their one test."""
    for number in range(files):
        (tmp_path / f"test_{number}.py").write_text("import pytest\ndef test_it(): pytest.skip()")
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "-p", "tests.conftest", tmp_path],
        env=os.environ | {"PYTEST_XDIST_AUTO_NUM_WORKERS": "1", **variables},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(("files", "workers"), [(FEW_FILES, False), (FEW_FILES + 1, True)])
def test_a_skip_fails_a_strict_run_with_workers_or_without(tmp_path, files, workers):
    result = run(tmp_path, files, REFEREE_NO_SKIPS="1")
    assert result.returncode == pytest.ExitCode.TESTS_FAILED
    assert "REFEREE_NO_SKIPS is set" in result.stdout and f"{files} skipped" in result.stdout
    assert ("1 worker" in result.stdout) == workers


def test_outside_a_test_a_server_starts_cold(tmp_path, monkeypatch):
    """The benchmark sets one against a release's, which cannot be forked."""
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    with Server(tmp_path).start() as server:
        assert isinstance(server.process, subprocess.Popen)
