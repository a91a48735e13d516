"""Questions about a position, for rules, bots and screens alike. None changes anything."""
