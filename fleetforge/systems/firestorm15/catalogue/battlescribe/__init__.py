"""Turning the community's BattleScribe data, for the 2nd edition, into a catalogue."""
