"""The sequences of play, one module for each part of the rulebook."""
