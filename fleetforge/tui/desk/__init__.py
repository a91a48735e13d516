"""The organiser's screen, where every list of an event can be settled."""
