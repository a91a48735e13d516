"""What an event of this game needs beyond the shared desk."""
