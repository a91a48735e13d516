"""The decisions of the board. Each is a Choice, an Allotment, or one of four special types."""
