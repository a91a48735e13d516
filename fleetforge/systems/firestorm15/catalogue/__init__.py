"""What exists: cards, factions, options and MARs; loading, linting and importing them."""
