"""Speed and memory targets, and the checks that are too long for the test suite."""
