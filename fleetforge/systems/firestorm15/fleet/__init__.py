"""What a player chose: an immutable Fleet, its edits, its pricing and its seal."""
