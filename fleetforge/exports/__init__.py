"""What every game's exports share."""
