"""A catalogue, or part of one, as a spreadsheet."""
