"""Installs the peers in virtual environments, at their pinned versions."""

import sys
from pathlib import Path

from timing import SCRATCH, call

HERE = Path(__file__).resolve().parent


def install(requirements: Path, environment: Path, interpreter: str = sys.executable) -> Path:
    """Returns the environment's Python."""
    python = environment / "bin" / "python"
    if not python.exists():
        call(interpreter, "-m", "venv", environment)
    call(python, "-m", "pip", "install", "-q", "-r", requirements)
    return python


def string_grouper() -> tuple[Path, Path]:
    """The command that starts its script."""
    folder = HERE / "grouper"
    interpreter = f"python{(folder / '.python-version').read_text().strip()}"
    return install(folder / "requirements.txt", SCRATCH / "grouper", interpreter), folder / "match.py"
