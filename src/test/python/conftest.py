import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

CHECKOUT = Path(__file__).resolve().parents[3]


def pytest_sessionfinish(session):
    """With CI=true, a skipped test or module fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and (skipped := reporter.stats.get("skipped")):
        reporter.write_line(f"\nWith CI=true no test may be skipped: {', '.join(report.nodeid for report in skipped)}")
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def checkout():
    return CHECKOUT


@pytest.fixture
def articles():
    files = sorted((CHECKOUT / "data-sample/corpus").glob("*/*.txt"))
    return pd.DataFrame(
        {
            "id": range(100, 100 + len(files)),
            "label": [file.parent.name for file in files],
            "day": pd.date_range("2026-01-01", periods=len(files)),
            "text": [file.read_text(encoding="utf-8") for file in files],
        }
    )


@pytest.fixture
def run_python(tmp_path):
    """Runs a script in a process of its own, which has no Spark session yet."""

    def run(script, **environment):
        command = [sys.executable, "-c", script]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True)

    return run
