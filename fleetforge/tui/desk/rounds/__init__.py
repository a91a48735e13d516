"""The desk on the day: the register, the rounds and the standings."""
