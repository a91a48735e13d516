"""The screens that only Firestorm Armada 1.5 has."""
