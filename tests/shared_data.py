"""Reference data that is kept beside the repository, not in it."""

import os
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared_file(name):
    path = FOLDER / name
    if not path.exists():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the reference file {name} is not part of a clone, and is absent from {FOLDER}")
    return path
