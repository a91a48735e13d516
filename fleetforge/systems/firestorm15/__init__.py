"""Firestorm Armada 1.5: its cards, list rules, adviser and rules engine."""
