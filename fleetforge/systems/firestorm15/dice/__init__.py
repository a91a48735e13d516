"""Exploding dice and their exact distributions."""
