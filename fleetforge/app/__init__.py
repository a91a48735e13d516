"""Use cases with no screen, which every front shares."""
