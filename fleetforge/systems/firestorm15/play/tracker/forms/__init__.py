"""What the players say about an action before any dice are rolled."""
