"""One tool for each shape of decision: what its keys do, and what it shows."""
