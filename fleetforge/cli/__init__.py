"""Thin commands; each imports what it needs when it runs."""

import gc

# Before click is imported: nearly all that a command makes lives until it ends.
gc.set_threshold(100_000)
