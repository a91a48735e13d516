"""The start screen, and what it remembers: recent fleets and unsaved work."""
