"""Running an event's day: the register, pairings, results, standings and their pages."""
