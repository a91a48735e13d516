"""The builder: the fleet, the ships to add to it, and the verdict at every keystroke."""
