"""The board: its camera, its canvas, and what is drawn on it."""
