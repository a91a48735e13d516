"""One tracker of counters and score for every roster game, which describes it in a table."""
