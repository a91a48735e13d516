"""Text in and out for every roster game: typed lists, other builders' exports, and our own."""
