"""The odds of a squadron against any card."""
