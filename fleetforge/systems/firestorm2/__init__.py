"""Firestorm Armada's 2nd edition, on the community's data."""
