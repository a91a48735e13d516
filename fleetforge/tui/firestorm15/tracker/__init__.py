"""The screen that keeps the score of a game played with miniatures."""
