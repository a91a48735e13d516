"""The search behind `fix` and `fill`. It proposes; only the validator judges."""
