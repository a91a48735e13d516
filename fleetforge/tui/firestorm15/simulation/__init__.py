"""Test games from the builder, played in the background."""
