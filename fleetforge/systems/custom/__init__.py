"""Games that are TOML alone: a player's own, and the bundled ones that need no code."""
