"""What to do about a list, and what it can do: fix, fill, odds and firepower."""
