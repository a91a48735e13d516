"""Players that a program drives."""
