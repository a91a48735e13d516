"""Fleets as text: what other builders export, what players type, and our own export."""
