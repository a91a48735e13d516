"""What the trackers of all games have in common. They keep score of games with miniatures."""
