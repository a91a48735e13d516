"""Armada, the game of sailing ships."""
