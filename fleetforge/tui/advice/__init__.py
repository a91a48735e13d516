"""The adviser on screen: repairs, filled fleets, the collection and the profile."""
