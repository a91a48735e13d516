"""The game screen and the replay."""
