"""Star Wars: Armada: its cards, list rules, upgrade bars and odds."""
