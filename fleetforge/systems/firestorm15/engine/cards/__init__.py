"""Game Cards: a deck as data, and the STAR mechanic that plays it."""
