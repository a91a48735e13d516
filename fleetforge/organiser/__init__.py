"""Many lists at once: intake, decisions, reports and comparison."""
