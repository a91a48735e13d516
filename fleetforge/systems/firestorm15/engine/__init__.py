"""The game: state, decisions and the rules of play. It reads no files."""
