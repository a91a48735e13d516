"""The board as geometry: stands, terrain, sight, arcs and paths. No game state."""
