"""The score and the damage of a game that is played with miniatures."""
