"""From any submission to lines, and from lines to a list."""
