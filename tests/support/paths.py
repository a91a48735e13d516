import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CONFORMANCE = ROOT / "tests" / "conformance"
FORMATS_1 = ROOT / "tests" / "formats-1"
FORMATS_1_1 = ROOT / "tests" / "formats-1.1"
OUTSIDE_DATA = Path(os.environ.get("FLEETFORGE_TEST_DATA") or ROOT.parent / "shared")


def outside(name):
    """A file or folder of other people's data. The test is skipped if it is not here."""
    if not (OUTSIDE_DATA / name).exists():
        pytest.skip(f"{name} is not in FLEETFORGE_TEST_DATA")
    return OUTSIDE_DATA / name
