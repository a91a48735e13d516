"""The tracker of counters and score, for any game that has no screen of its own."""
