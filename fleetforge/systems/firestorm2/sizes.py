"""The three sizes of fleet. The size follows from the agreed MFV, not from the points spent."""

from typing import Final

SIZES: Final = {"Patrol Fleet": 800, "Battle Fleet": 1200, "Grand Fleet": 2000}
"""Each size, with its highest MFV."""

HIGHEST_MFV: Final = max(SIZES.values())


def size_at(mfv: int | None) -> str | None:
    """None where there is no MFV, or it is too high for any."""
    return next((name for name, most in SIZES.items() if mfv and mfv <= most), None)
